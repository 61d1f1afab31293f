#include "validate/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <string.h>

/* Rewrites an ECMA-262 regular expression, read as with the `u` flag, in PCRE2's syntax. */

enum {
    LAST_CHARACTER = 0x10FFFF,
    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_COUNT = 0x400,
    FIRST_ASTRAL = 0x10000,
    CONTROL_CHARACTERS = 32,
};

#define ANY_BUT_LINE_END "[^\\n\\r\\x{2028}\\x{2029}]"

static const struct {
    gunichar first;
    gunichar last;
} spaces[] = {
    {0x09, 0x0D},     {0x20, 0x20},     {0xA0, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF},
};

/* PCRE2 knows the general categories only by their short names. */
// clang-format off
static const struct {
    const char *ecma;
    const char *pcre;
} categories[] = {
    {"Letter", "L"},                {"Cased_Letter", "L&"},          {"LC", "L&"},
    {"Uppercase_Letter", "Lu"},     {"Lowercase_Letter", "Ll"},      {"Titlecase_Letter", "Lt"},
    {"Modifier_Letter", "Lm"},      {"Other_Letter", "Lo"},          {"Mark", "M"},
    {"Combining_Mark", "M"},        {"Nonspacing_Mark", "Mn"},       {"Spacing_Mark", "Mc"},
    {"Enclosing_Mark", "Me"},       {"Number", "N"},                 {"Decimal_Number", "Nd"},
    {"digit", "Nd"},                {"Letter_Number", "Nl"},         {"Other_Number", "No"},
    {"Punctuation", "P"},           {"punct", "P"},                  {"Dash_Punctuation", "Pd"},
    {"Open_Punctuation", "Ps"},     {"Close_Punctuation", "Pe"},     {"Initial_Punctuation", "Pi"},
    {"Final_Punctuation", "Pf"},    {"Connector_Punctuation", "Pc"}, {"Other_Punctuation", "Po"},
    {"Symbol", "S"},                {"Math_Symbol", "Sm"},           {"Currency_Symbol", "Sc"},
    {"Modifier_Symbol", "Sk"},      {"Other_Symbol", "So"},          {"Separator", "Z"},
    {"Space_Separator", "Zs"},      {"Line_Separator", "Zl"},        {"Paragraph_Separator", "Zp"},
    {"Other", "C"},                 {"Control", "Cc"},               {"cntrl", "Cc"},
    {"Format", "Cf"},               {"Surrogate", "Cs"},             {"Private_Use", "Co"},
    {"Unassigned", "Cn"},           {"Assigned", "^Cn"},
};
// clang-format on

typedef struct {
    const char *at;
    const char *end;
    GString *out;
    const char *fault;
} Translator;

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

static bool skip(Translator *translator, const char *text)
{
    const bool found = text_has_prefix(translator->at, text);
    translator->at += found ? strlen(text) : 0;
    return found;
}

static void copy(Translator *translator, size_t length)
{
    g_string_append_len(translator->out, translator->at, (gssize)length);
    translator->at += length;
}

/* By number, so that nothing that is special only to PCRE2 keeps its meaning. */
static void put_character(Translator *translator, gunichar c)
{
    if (g_unichar_isalpha(c)) {
        g_string_append_unichar(translator->out, c);
    } else {
        g_string_append_printf(translator->out, "\\x{%X}", c);
    }
}

static void take_literal(Translator *translator)
{
    put_character(translator, g_utf8_get_char(translator->at));
    translator->at = g_utf8_next_char(translator->at);
}

static void put_range(Translator *translator, gunichar first, gunichar last)
{
    g_string_append_printf(translator->out, "\\x{%X}-\\x{%X}", first, last);
}

static void put_spaces(Translator *translator, bool negated, bool in_class)
{
    g_string_append(translator->out, in_class ? "" : "[");
    gunichar next = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(spaces); i++) {
        if (negated) {
            put_range(translator, next, spaces[i].first - 1);
        } else {
            put_range(translator, spaces[i].first, spaces[i].last);
        }
        next = spaces[i].last + 1;
    }
    if (negated) {
        put_range(translator, next, LAST_CHARACTER);
    }
    g_string_append(translator->out, in_class ? "" : "]");
}

static gunichar read_hex(Translator *translator, size_t digits)
{
    gunichar c = 0;
    for (size_t i = 0; i < digits; i++) {
        if (!g_ascii_isxdigit(*translator->at) || c > LAST_CHARACTER) {
            translator->fault = "malformed hexadecimal escape";
            return 0;
        }
        c = c * 16 + (gunichar)g_ascii_xdigit_value(*translator->at++);
    }
    return c;
}

static bool is_surrogate(gunichar c, gunichar first)
{
    return c >= first && c < first + SURROGATE_COUNT;
}

/* What follows \u. Two escapes that make a surrogate pair are one character. */
static gunichar read_unicode(Translator *translator)
{
    if (skip(translator, "{")) {
        const size_t digits = strcspn(translator->at, "}");
        const gunichar c = read_hex(translator, MAX(digits, 1));
        if (!skip(translator, "}")) {
            translator->fault = "malformed hexadecimal escape";
        }
        return c;
    }
    const gunichar high = read_hex(translator, 4);
    Translator ahead = *translator;
    const gunichar low = skip(&ahead, "\\u") ? read_hex(&ahead, 4) : 0;
    if (!is_surrogate(high, HIGH_SURROGATES) || !is_surrogate(low, LOW_SURROGATES)) {
        return high;
    }
    *translator = ahead;
    return FIRST_ASTRAL + (high - HIGH_SURROGATES) * SURROGATE_COUNT + (low - LOW_SURROGATES);
}

static Bytes short_property_name(Bytes name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(categories); i++) {
        if (bytes_equal(name, bytes_of_text(categories[i].ecma))) {
            return bytes_of_text(categories[i].pcre);
        }
    }
    return name;
}

/* Before 10.40, PCRE2 knows a script only by its bare name. Since then, that means more. */
static bool skip_script_prefix(Translator *translator)
{
    return PCRE2_MINOR < 40 && (skip(translator, "{Script=") || skip(translator, "{sc="));
}

static void take_property(Translator *translator, char letter)
{
    const bool opened = skip(translator, "{General_Category=") || skip(translator, "{gc=") ||
                        skip_script_prefix(translator) || skip(translator, "{");
    const size_t length = strcspn(translator->at, "}^");
    const Bytes name = short_property_name((Bytes){translator->at, length});
    translator->at += length;
    if (!opened || !skip(translator, "}")) {
        translator->fault = "a property is written like \\p{Letter}";
    }
    g_string_append_printf(translator->out, "\\%c{%.*s}", letter, (int)name.size, name.data);
}

/* \g{1}, because PCRE2 would read \10 as octal if there were no tenth group. */
static void take_back_reference(Translator *translator)
{
    g_string_append(translator->out, "\\g{");
    copy(translator, strspn(translator->at, G_CSET_DIGITS));
    g_string_append_c(translator->out, '}');
}

static void take_group_name(Translator *translator)
{
    const size_t length = strcspn(translator->at, ">");
    copy(translator, length + (translator->at[length] == '>'));
}

static void take_letter_escape(Translator *translator, bool in_class)
{
    const char letter = *translator->at++;
    if (is_one_of(letter, in_class ? "dDwWfnrtb" : "dDwWfnrtbB")) {
        g_string_append_printf(translator->out, "\\%c", letter);
    } else if (letter == 's' || letter == 'S') {
        put_spaces(translator, letter == 'S', in_class);
    } else if (letter == 'p' || letter == 'P') {
        take_property(translator, letter);
    } else if (letter == 'u') {
        put_character(translator, read_unicode(translator));
    } else if (letter == 'x') {
        put_character(translator, read_hex(translator, 2));
    } else if (letter == 'v') {
        put_character(translator, '\v');
    } else if (letter == 'c' && g_ascii_isalpha(*translator->at)) {
        put_character(translator, (gunichar)*translator->at++ % CONTROL_CHARACTERS);
    } else if (letter == 'k' && !in_class && *translator->at == '<') {
        g_string_append(translator->out, "\\k");
        take_group_name(translator);
    } else {
        translator->fault = "ECMA-262 has no such escape";
    }
}

/* What follows a backslash. Any punctuation may be escaped, as it may without the `u` flag. */
static void take_escape(Translator *translator, bool in_class)
{
    const char next = *translator->at;
    if (translator->at == translator->end) {
        translator->fault = "it ends in a backslash";
    } else if (g_ascii_isalpha(next)) {
        take_letter_escape(translator, in_class);
    } else if (!g_ascii_isdigit(next)) {
        take_literal(translator);
    } else if (next != '0' && !in_class) {
        take_back_reference(translator);
    } else if (skip(translator, "0") && !g_ascii_isdigit(*translator->at)) {
        put_character(translator, '\0');
    } else {
        translator->fault = "ECMA-262 has no octal escapes";
    }
}

static void take_atom(Translator *translator, bool in_class)
{
    if (skip(translator, "\\")) {
        take_escape(translator, in_class);
    } else {
        take_literal(translator);
    }
}

static bool is_set_escape(const char *at)
{
    return at[0] == '\\' && is_one_of(at[1], "dDsSwWpP");
}

/* One character or range. A hyphen beside a set, as in [\w-.], is a plain hyphen. */
static void take_class_member(Translator *translator)
{
    const bool is_set = is_set_escape(translator->at);
    take_atom(translator, true);
    const char *at = translator->at;
    if (at[0] != '-' || at + 1 == translator->end || at[1] == ']') {
        return;
    }
    if (is_set || is_set_escape(at + 1)) {
        take_literal(translator);
    } else {
        copy(translator, 1);
    }
    take_atom(translator, true);
}

static void take_class(Translator *translator)
{
    copy(translator, translator->at[1] == '^' ? 2 : 1);
    while (translator->at < translator->end && *translator->at != ']') {
        take_class_member(translator);
    }
    copy(translator, *translator->at == ']');
}

static void take_group_opening(Translator *translator)
{
    static const char *const openings[] = {"(?:", "(?=", "(?!", "(?<=", "(?<!"};
    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        if (skip(translator, openings[i])) {
            g_string_append(translator->out, openings[i]);
            return;
        }
    }
    if (text_has_prefix(translator->at, "(?<")) {
        take_group_name(translator);
    } else if (is_one_of(translator->at[1], "?*")) {
        translator->fault = "ECMA-262 has no such group";
    } else {
        copy(translator, 1);
    }
}

/* 0 if there is none at `at`: a brace that starts no quantifier is a plain brace. */
static size_t quantifier_length(const char *at)
{
    if (at[0] != '{' || !g_ascii_isdigit(at[1])) {
        return is_one_of(at[0], "*+?");
    }
    size_t length = 1 + strspn(at + 1, G_CSET_DIGITS);
    if (at[length] == ',') {
        length += 1 + strspn(at + length + 1, G_CSET_DIGITS);
    }
    return at[length] == '}' ? length + 1 : 0;
}

static void take_quantifier(Translator *translator)
{
    copy(translator, quantifier_length(translator->at));
    copy(translator, *translator->at == '?');
    if (quantifier_length(translator->at) > 0) {
        translator->fault = "a quantifier follows a quantifier";
    }
}

static void take_term(Translator *translator)
{
    if (*translator->at == '[') {
        take_class(translator);
    } else if (*translator->at == '(') {
        take_group_opening(translator);
    } else if (quantifier_length(translator->at) > 0) {
        take_quantifier(translator);
    } else if (skip(translator, ".")) {
        g_string_append(translator->out, ANY_BUT_LINE_END);
    } else if (is_one_of(*translator->at, "^$|)")) {
        copy(translator, 1);
    } else {
        take_atom(translator, false);
    }
}

/*
 * `source` is UTF-8 with a NUL after it. Returns NULL, or what is wrong with it. Faults that
 * PCRE2 also sees, such as an unclosed group, are left for it to find.
 */
static const char *ecma_translate(Bytes source, GString *translation)
{
    Translator translator = {
        .at = source.data, .end = source.data + source.size, .out = translation};
    /* To a search, a leading .* adds nothing but quadratic time. */
    if (!skip(&translator, ".*?")) {
        skip(&translator, ".*");
    }
    while (translator.at < translator.end && !translator.fault) {
        take_term(&translator);
    }
    return translator.fault;
}

enum {
    LONGEST_EXCERPT = 80,
    LONGEST_PCRE2_MESSAGE = 256,
    LEAST_MEMORY = 32 << 10,
    MOST_MEMORY = 1 << 30,
    /* Each search is granted steps in proportion to its size; all searches share the reserve. */
    STEPS_PER_BYTE_PAIR = 4,
    RESERVE_STEPS = 30 * 1000 * 1000,
    BYTES_SCANNED_PER_STEP = 8,
};

struct Pattern {
    Bytes source;
    pcre2_code *code;
};

struct Matcher {
    pcre2_match_data *data;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    uint64_t steps_left;
    size_t position;
};

static pcre2_code *compile(Arena *arena, Bytes source, const char **fault)
{
    GString *translation = arena_string(arena);
    *fault = ecma_translate(source, translation);
    if (*fault) {
        return NULL;
    }
    const uint32_t options = PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_ALLOW_EMPTY_CLASS |
                             PCRE2_MATCH_UNSET_BACKREF | PCRE2_AUTO_CALLOUT;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    pcre2_set_compile_extra_options(context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
    int error;
    size_t offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)translation->str, translation->len, options,
                                     &error, &offset, context);
    pcre2_compile_context_free(context);
    if (!code) {
        char *message = ARENA_ARRAY(arena, char, LONGEST_PCRE2_MESSAGE);
        pcre2_get_error_message(error, (PCRE2_UCHAR *)message, LONGEST_PCRE2_MESSAGE);
        *fault = message;
    }
    return arena_adopt(arena, code, (GDestroyNotify)pcre2_code_free);
}

const Pattern *pattern_compile(Arena *arena, Bytes source, const char **fault)
{
    pcre2_code *code = compile(arena, source, fault);
    if (!code) {
        return NULL;
    }
    /* Where this fails, PCRE2 interprets the pattern instead. */
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    return ARENA_COPY(arena, Pattern, {source, code});
}

bool pattern_is_valid(Bytes source)
{
    g_autoptr(Arena) scratch = arena_new();
    const char *fault;
    return compile(scratch, source, &fault) != NULL;
}

const char *pattern_excerpt(Arena *arena, const Pattern *pattern)
{
    return text_excerpt(arena, pattern->source.data, LONGEST_EXCERPT);
}

/*
 * Called before each item of the pattern. PCRE2's own match limit would not do: it starts afresh
 * at each position in the subject, and does not count the scanning of a repeat such as [a-z]+.
 */
static int count_step(pcre2_callout_block *block, void *data)
{
    Matcher *matcher = data;
    const size_t position = block->current_position;
    const size_t moved = MAX(position, matcher->position) - MIN(position, matcher->position);
    const uint64_t steps = 1 + moved / BYTES_SCANNED_PER_STEP;
    if (steps > matcher->steps_left) {
        return PCRE2_ERROR_CALLOUT;
    }
    matcher->steps_left -= steps;
    matcher->position = position;
    return 0;
}

static void release_matcher(Matcher *matcher)
{
    pcre2_jit_stack_free(matcher->stack);
    pcre2_match_context_free(matcher->context);
    pcre2_match_data_free(matcher->data);
}

Matcher *matcher_new(Arena *arena)
{
    Matcher *matcher = ARENA_NEW(arena, Matcher);
    matcher->data = pcre2_match_data_create(1, NULL);
    matcher->context = pcre2_match_context_create(NULL);
    matcher->steps_left = RESERVE_STEPS;
    pcre2_set_callout(matcher->context, count_step, matcher);
    pcre2_set_match_limit(matcher->context, UINT32_MAX);
    pcre2_set_depth_limit(matcher->context, UINT32_MAX);
    pcre2_set_heap_limit(matcher->context, MOST_MEMORY >> 10);
    return arena_adopt(arena, matcher, (GDestroyNotify)release_matcher);
}

static int search(Matcher *matcher, const Pattern *pattern, Bytes subject)
{
    const uint64_t size = (uint64_t)(subject.size + 1) * (pattern->source.size + 1);
    matcher->steps_left = MIN(matcher->steps_left, RESERVE_STEPS) + size * STEPS_PER_BYTE_PAIR;
    matcher->position = 0;
    return pcre2_match(pattern->code, (PCRE2_SPTR)subject.data, subject.size, 0, PCRE2_NO_UTF_CHECK,
                       matcher->data, matcher->context);
}

Match matcher_search(Matcher *matcher, const Pattern *pattern, Bytes subject)
{
    int result = search(matcher, pattern, subject);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT && !matcher->stack) {
        /* Only a repeated group on a long subject outgrows the default stack. */
        matcher->stack = pcre2_jit_stack_create(LEAST_MEMORY, MOST_MEMORY, NULL);
        pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
        result = search(matcher, pattern, subject);
    }
    if (result >= 0) {
        return MATCH_FOUND;
    }
    return result == PCRE2_ERROR_NOMATCH ? MATCH_NONE : MATCH_RUNAWAY;
}
