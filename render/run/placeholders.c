#include "run/placeholders.h"

#include "base/file_name.h"
#include "base/list.h"
#include "base/text.h"
#include "run/json_values.h"

#include <string.h>

/* Finds the script in a POSIX shell's command line, and quotes text for its place in a script. */

static const char *const shells[] = {"sh", "ash", "bash", "dash", "ksh", "mksh", "zsh", NULL};

/* These need no quoting anywhere. */
static const char plain_characters[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "%+-./:@_";

typedef struct {
    bool is_shell;
    bool has_script_option;     /* -c */
    bool has_input_option;      /* -s */
    const char *const *operand; /* the first, or NULL */
} ShellCall;

static ShellCall read_options(const char *const *word, const char *const *end)
{
    ShellCall call = {.is_shell = true};
    for (; word < end && (**word == '-' || **word == '+'); word++) {
        if (text_equal(*word, "--") || text_equal(*word, "-")) {
            word++;
            break;
        }
        if (!text_has_prefix(*word, "--")) {
            call.has_script_option |= strchr(*word, 'c') != NULL;
            call.has_input_option |= strchr(*word, 's') != NULL;
            word += strpbrk(*word, "oO") && word + 1 < end; /* -o pipefail */
        } else {
            word += (text_equal(*word, "--rcfile") || text_equal(*word, "--init-file")) &&
                    word + 1 < end;
        }
    }
    call.operand = word < end ? word : NULL;
    return call;
}

/* Finds `sh -c SCRIPT` also after `env` or the like. */
static ShellCall read_call(const Strings *words)
{
    ShellCall call = {0};
    for (size_t i = 0; i < words->count && !call.has_script_option; i++) {
        if (g_strv_contains(shells, file_name_last(words->items[i]))) {
            call = read_options(words->items + i + 1, words->items + words->count);
        }
    }
    return call;
}

/* Whether the words start a shell that reads its script from standard input. */
static bool shell_script_is_input(const Strings *words)
{
    /* As the last word of another program, "bash" may be a mere argument. */
    const ShellCall call = read_call(words);
    const bool is_started =
        call.is_shell && (g_strv_contains(shells, file_name_last(words->items[0])) ||
                          text_equal(file_name_last(words->items[0]), "env"));
    return is_started && !call.has_script_option && (call.has_input_option || !call.operand);
}

typedef enum {
    CONTEXT_COMMANDS, /* the script itself, or what is in ( ) or $( ) */
    CONTEXT_BACKQUOTES,
    CONTEXT_SINGLE_QUOTES,
    CONTEXT_DOLLAR_QUOTES, /* $'...' */
    CONTEXT_DOUBLE_QUOTES,
    CONTEXT_ARITHMETIC, /* $(( )) */
    CONTEXT_CASES,      /* from case to esac, where a ) ends a pattern */
    CONTEXT_EXPANSION,  /* ${ } in double quotes */
    CONTEXT_COMMENT,
    CONTEXT_DOCUMENT,         /* <<END */
    CONTEXT_LITERAL_DOCUMENT, /* <<'END' */
} ShellContext;

typedef struct {
    ShellContext context;
    const char *delimiter; /* of a here-document */
} ShellFrame;

typedef struct {
    Arena *arena;
    const char *script;
    LIST(ShellFrame) open;    /* the innermost last */
    LIST(ShellFrame) pending; /* here-documents that start on the next line */
    bool ends_in_backslash;
} ShellScan;

static ShellFrame innermost(const ShellScan *scan)
{
    return scan->open.count > 0 ? LIST_LAST(scan->open) : (ShellFrame){0};
}

static void enter(ShellScan *scan, ShellContext context)
{
    LIST_PUSH(scan->arena, scan->open, (ShellFrame){.context = context});
}

/* From after the "<<". Returns the end of the delimiter. */
static const char *read_delimiter(ShellScan *scan, const char *at)
{
    at += *at == '-';
    at += strspn(at, " \t");
    GString *word =
        g_string_append_len(arena_string(scan->arena), at, (gssize)strcspn(at, " \t\n;&|<>()"));
    const char *end = at + word->len;
    const ShellContext context =
        strpbrk(word->str, "'\"\\") ? CONTEXT_LITERAL_DOCUMENT : CONTEXT_DOCUMENT;
    text_replace(word, "'", "");
    text_replace(word, "\"", "");
    text_replace(word, "\\", "");
    LIST_PUSH(scan->arena, scan->pending, (ShellFrame){context, word->str});
    return end;
}

static bool is_keyword(const ShellScan *scan, const char *at, const char *word)
{
    const char *before = at;
    while (before > scan->script && strchr(" \t", before[-1])) {
        before--;
    }
    return text_has_prefix(at, word) && strchr(" \t\n;)", at[strlen(word)]) &&
           (before == scan->script || strchr("\n;&|(", before[-1]));
}

static const char *step_in_commands(ShellScan *scan, const char *at)
{
    if (text_has_prefix(at, "((")) {
        enter(scan, CONTEXT_ARITHMETIC);
        enter(scan, CONTEXT_ARITHMETIC);
        return at + strlen("((");
    }
    if (is_keyword(scan, at, "case")) {
        enter(scan, CONTEXT_CASES);
    } else if (is_keyword(scan, at, "esac") && innermost(scan).context == CONTEXT_CASES) {
        scan->open.count--;
    }
    if (text_has_prefix(at, "<<")) {
        return at[2] == '<' ? at + strlen("<<<") : read_delimiter(scan, at + strlen("<<"));
    }
    if (text_has_prefix(at, "$'")) {
        enter(scan, CONTEXT_DOLLAR_QUOTES);
        return at + strlen("$'");
    }
    if (*at == '\'' || *at == '"' || *at == '(') {
        enter(scan, *at == '('   ? CONTEXT_COMMANDS
                    : *at == '"' ? CONTEXT_DOUBLE_QUOTES
                                 : CONTEXT_SINGLE_QUOTES);
    } else if (*at == ')' && scan->open.count > 0 && innermost(scan).context == CONTEXT_COMMANDS) {
        scan->open.count--;
    } else if (*at == '#' && (at == scan->script || strchr(" \t\n;&|(", at[-1]))) {
        enter(scan, CONTEXT_COMMENT);
    }
    while (*at == '\n' && scan->pending.count > 0) {
        LIST_PUSH(scan->arena, scan->open, scan->pending.items[--scan->pending.count]);
    }
    return at + 1;
}

/* The start of the next line if the line at `at` ends the here-document, or else NULL. */
static const char *skip_delimiter(const ShellFrame *document, const char *at)
{
    at += strspn(at, "\t");
    const size_t length = strlen(document->delimiter);
    return strncmp(at, document->delimiter, length) == 0 && at[length] == '\n' ? at + length + 1
                                                                               : NULL;
}

/* Moves past one character or operator. */
static const char *step(ShellScan *scan, const char *at)
{
    static const char closers[] = {
        [CONTEXT_BACKQUOTES] = '`',     [CONTEXT_SINGLE_QUOTES] = '\'',
        [CONTEXT_DOLLAR_QUOTES] = '\'', [CONTEXT_DOUBLE_QUOTES] = '"',
        [CONTEXT_ARITHMETIC] = ')',     [CONTEXT_EXPANSION] = '}',
        [CONTEXT_COMMENT] = '\n',       [CONTEXT_LITERAL_DOCUMENT] = '\0',
    };
    const ShellFrame frame = innermost(scan);
    const ShellContext context = frame.context;
    const char *after = frame.delimiter && at[-1] == '\n' ? skip_delimiter(&frame, at) : NULL;
    if (after || *at == closers[context]) {
        scan->open.count--;
        return after ? after : at + (context != CONTEXT_COMMENT);
    }
    if (context == CONTEXT_SINGLE_QUOTES || context == CONTEXT_COMMENT ||
        context == CONTEXT_LITERAL_DOCUMENT) {
        return at + 1;
    }
    if (*at == '\\') {
        scan->ends_in_backslash = !at[1];
        return at + 1 + !scan->ends_in_backslash;
    }
    if (context != CONTEXT_DOLLAR_QUOTES && text_has_prefix(at, "$((")) {
        return step_in_commands(scan, at + 1);
    }
    if ((context == CONTEXT_ARITHMETIC && *at == '(') ||
        (context == CONTEXT_EXPANSION && *at == '"') ||
        ((context == CONTEXT_DOUBLE_QUOTES || context == CONTEXT_EXPANSION) &&
         text_has_prefix(at, "${"))) {
        enter(scan, *at == '('   ? CONTEXT_ARITHMETIC
                    : *at == '"' ? CONTEXT_DOUBLE_QUOTES
                                 : CONTEXT_EXPANSION);
        return at + 1;
    }
    if (context != CONTEXT_DOLLAR_QUOTES && (*at == '`' || text_has_prefix(at, "$("))) {
        enter(scan, *at == '`' ? CONTEXT_BACKQUOTES : CONTEXT_COMMANDS);
        return at + (*at == '`' ? 1 : strlen("$("));
    }
    return context == CONTEXT_COMMANDS || context == CONTEXT_CASES || context == CONTEXT_BACKQUOTES
               ? step_in_commands(scan, at)
               : at + 1;
}

static void escape_each(GString *text, const char *characters)
{
    for (; *characters; characters++) {
        text_replace(text, (char[]){*characters, '\0'}, (char[]){'\\', *characters, '\0'});
    }
}

static void quote(GString *text, ShellFrame frame)
{
    switch (frame.context) {
    case CONTEXT_COMMANDS:
    case CONTEXT_BACKQUOTES:
    case CONTEXT_CASES:
        text_replace(text, "'", "'\\''");
        g_string_append_c(g_string_prepend_c(text, '\''), '\'');
        break;
    case CONTEXT_SINGLE_QUOTES:
        text_replace(text, "'", "'\\''");
        break;
    case CONTEXT_DOLLAR_QUOTES:
        escape_each(text, "\\'");
        break;
    case CONTEXT_DOUBLE_QUOTES:
        escape_each(text, "\\\"$`");
        break;
    case CONTEXT_EXPANSION:
        escape_each(text, "\\\"$`}");
        break;
    case CONTEXT_ARITHMETIC:
    case CONTEXT_DOCUMENT:
        escape_each(text, "\\$`");
        break;
    case CONTEXT_COMMENT:
        text_replace(text, "\n", " ");
        break;
    case CONTEXT_LITERAL_DOCUMENT:
        break;
    }
    if (frame.delimiter) {
        /* No quoting keeps a line from ending a here-document, but a space after it does. */
        g_autofree char *line = g_strconcat(frame.delimiter, "\n", NULL);
        g_autofree char *spaced = g_strconcat(frame.delimiter, " \n", NULL);
        text_replace(text, line, spaced);
    }
}

/*
 * Appends `text` to the start of a script so that the shell reads it as that text and no more: in a
 * word, in either kind of quotes, in a command substitution, a comment or a here-document.
 */
static void shell_script_append_text(GString *script, const char *text)
{
    ShellScan scan = {.arena = arena_new(), .script = script->str};
    for (const char *at = script->str; *at;) {
        at = step(&scan, at);
    }
    GString *quoted = g_string_append(arena_string(scan.arena), text);
    if (!*text || text[strspn(text, plain_characters)]) {
        quote(quoted, innermost(&scan));
        LIST_EACH (frame, scan.open) {
            escape_each(quoted, frame->context == CONTEXT_BACKQUOTES ? "\\$`" : "");
        }
        /* A backslash before it would otherwise take the first quote. */
        g_string_prepend(quoted, scan.ends_in_backslash ? "\\" : "");
    }
    g_string_append(script, quoted->str);
    arena_drop(scan.arena);
}

static const struct {
    const char *name;
    const char *place; /* where it has a value, if not everywhere */
} known[PLACEHOLDER_COUNT] = {
    [PLACEHOLDER_DIR] = {"dir", "a task or a command"},
    [PLACEHOLDER_SUITE] = {"suite", NULL},
    [PLACEHOLDER_CHECKOUT] = {"checkout", "a subject that has \"git\""},
    [PLACEHOLDER_SUBJECT] = {"subject", "a suite's subject"},
    [PLACEHOLDER_TASK] = {"task", "a suite's task"},
    [PLACEHOLDER_FEEDBACK] = {"feedback", "what a suite's subject is given"},
    [PLACEHOLDER_OUTPUT] = {"output", "\"verify\" and \"artifacts\""},
};

/* What has the shape of a placeholder. */
typedef struct {
    Bytes spelling; /* with its braces */
    const char *name;
    const char *pointer; /* NULL without a colon */
    bool is_escaped;
} BracedWord;

static Placeholder placeholder_named(const char *name)
{
    Placeholder placeholder = 0;
    while (placeholder < PLACEHOLDER_COUNT && !text_equal(known[placeholder].name, name)) {
        placeholder++;
    }
    return placeholder;
}

/* From 1. It is 0 unless the word is such as call2 or call2:/id. */
static size_t call_number(const char *name)
{
    guint64 number = 0;
    return text_has_prefix(name, "call") &&
                   g_ascii_string_to_unsigned(name + strlen("call"), 10, 1, G_MAXINT, &number, NULL)
               ? (size_t)number
               : 0;
}

bool placeholder_is_name(const char *word)
{
    return placeholder_named(word) < PLACEHOLDER_COUNT;
}

static bool read_word(Arena *arena, const char *open, BracedWord *word)
{
    const char *name_end = open + 1;
    while (g_ascii_isalnum(*name_end) || *name_end == '_') {
        name_end++;
    }
    const char *name = arena_strndup(arena, open + 1, (size_t)(name_end - open - 1));
    const bool has_pointer = *name_end == ':' && (name_end[1] == '/' || call_number(name));
    const char *close = has_pointer ? name_end + strcspn(name_end, "{}\n") : name_end;
    if (!g_ascii_isalpha(*name) || *close != '}') {
        return false;
    }
    *word = (BracedWord){
        .spelling = {open, (size_t)(close + 1 - open)},
        .name = name,
        .pointer =
            has_pointer ? arena_strndup(arena, name_end + 1, (size_t)(close - name_end - 1)) : NULL,
    };
    return true;
}

/* Finds the next one from `at` in `text`, and moves `at` past it. */
static bool next_word(Arena *arena, const char *text, const char **at, BracedWord *word)
{
    for (const char *open = *at; (open = strchr(open, '{')); open++) {
        if ((open > text && open[-1] == '$') || !read_word(arena, open, word)) {
            continue;
        }
        if (open > *at && open[-1] == '{' && open[word->spelling.size] == '}') {
            word->is_escaped = true;
            word->spelling = (Bytes){open - 1, word->spelling.size + 2};
        }
        *at = word->spelling.data + word->spelling.size;
        return true;
    }
    return false;
}

static const char *explain_unknown(Arena *arena, const BracedWord *word, const char *spelling)
{
    Strings names = {0};
    for (Placeholder placeholder = 0; placeholder < PLACEHOLDER_COUNT; placeholder++) {
        LIST_PUSH(arena, names, known[placeholder].name);
    }
    const char *nearest = word->pointer ? arena_printf(arena, "call1:%s", word->pointer)
                                        : text_nearest(word->name, &names);
    return nearest ? arena_printf(arena, "unknown placeholder %s; did you mean {%s}?", spelling,
                                  nearest)
                   : arena_printf(arena, "unknown placeholder %s; for that text itself, write {%s}",
                                  spelling, spelling);
}

static const char *find_fault(Arena *arena, const PlaceholderScope *scope, const BracedWord *word)
{
    const char *spelling = arena_strndup(arena, word->spelling.data, word->spelling.size);
    const size_t call = call_number(word->name);
    if (call > scope->calls) {
        return arena_printf(arena, "%s refers to call %zu, but %zu call%s come%s before it",
                            spelling, call, scope->calls, text_plural(scope->calls),
                            scope->calls == 1 ? "s" : "");
    }
    if (call) {
        return !word->pointer || !*word->pointer || *word->pointer == '/'
                   ? NULL
                   : arena_printf(arena, "a pointer starts with a slash; did you mean {%s:/%s}?",
                                  word->name, word->pointer);
    }
    const Placeholder placeholder = placeholder_named(word->name);
    if (placeholder == PLACEHOLDER_COUNT || word->pointer) {
        return explain_unknown(arena, word, spelling);
    }
    return scope->has[placeholder] ? NULL
                                   : arena_printf(arena, "%s has no value here; it is for %s",
                                                  spelling, known[placeholder].place);
}

const char *placeholders_find_fault(Arena *arena, const PlaceholderScope *scope, const char *text)
{
    const char *fault = NULL;
    BracedWord word;
    for (const char *at = text; !fault && next_word(arena, text, &at, &word);) {
        fault = word.is_escaped ? NULL : find_fault(arena, scope, &word);
    }
    return fault;
}

/* Without a pointer, the call's text. NULL if the word is no call that has been made. */
static const json_t *part_of_call(Placeholders *placeholders, const BracedWord *word)
{
    Arena *arena = placeholders->arena;
    const size_t call = word->is_escaped ? 0 : call_number(word->name);
    if (call == 0 || call > placeholders->calls.count) {
        return NULL;
    }
    const Reply *reply = &placeholders->calls.items[call - 1];
    const json_t *part = word->pointer ? reply_find(arena, reply, word->pointer)
                                       : document_adopt(arena, json_string(reply->text.data));
    if (!part && !placeholders->fault) {
        placeholders->fault =
            arena_printf(arena, "the result of call %zu has nothing at %s", call, word->pointer);
    }
    return part;
}

/* NULL if it has none. */
static const char *value_of(Placeholders *placeholders, const BracedWord *word)
{
    const json_t *part = part_of_call(placeholders, word);
    if (part) {
        return json_is_string(part) ? json_string_value(part)
                                    : json_shown(placeholders->arena, part);
    }
    const Placeholder placeholder = placeholder_named(word->name);
    if (word->is_escaped || placeholder == PLACEHOLDER_COUNT ||
        !placeholders->values[placeholder]) {
        return NULL;
    }
    placeholders->was_used[placeholder] = true;
    return placeholders->values[placeholder];
}

static const char *fill(Placeholders *placeholders, const char *text, bool is_script)
{
    if (!text || !strchr(text, '{')) {
        return text;
    }
    GString *filled = arena_string(placeholders->arena);
    const char *copied = text;
    BracedWord word;
    for (const char *at = text; next_word(placeholders->arena, text, &at, &word); copied = at) {
        g_string_append_len(filled, copied, word.spelling.data - copied);
        const char *value = value_of(placeholders, &word);
        if (!value) {
            const size_t braces = word.is_escaped;
            bytes_append(filled,
                         (Bytes){word.spelling.data + braces, word.spelling.size - 2 * braces});
        } else if (is_script) {
            shell_script_append_text(filled, value);
        } else {
            g_string_append(filled, value);
        }
    }
    return g_string_append(filled, copied)->str;
}

const char *placeholders_fill(Placeholders *placeholders, const char *text)
{
    return fill(placeholders, text, false);
}

const char *placeholders_fill_input(Placeholders *placeholders, const CommandLine *command,
                                    const char *text)
{
    return fill(placeholders, text, shell_script_is_input(&command->words));
}

void placeholders_fill_each(Placeholders *placeholders, const Strings *texts, Strings *filled)
{
    LIST_EACH (text, *texts) {
        LIST_PUSH(placeholders->arena, *filled, placeholders_fill(placeholders, *text));
    }
}

CommandLine placeholders_command(Placeholders *placeholders, const Strings *words)
{
    CommandLine command = {.folder = placeholders->values[PLACEHOLDER_DIR]};
    const ShellCall call = read_call(words);
    const char *const *script = call.has_script_option ? call.operand : NULL;
    LIST_EACH (word, *words) {
        LIST_PUSH(placeholders->arena, command.words, fill(placeholders, *word, word == script));
    }
    return command;
}

CommandLine placeholders_program(Placeholders *placeholders, const Program *program,
                                 const Strings *arguments)
{
    Strings words = {0};
    LIST_EXTEND(placeholders->arena, words, program->words);
    LIST_EXTEND(placeholders->arena, words, *arguments);
    CommandLine command = placeholders_command(placeholders, &words);
    placeholders_fill_each(placeholders, &program->env, &command.env);
    return command;
}

static json_t *fill_string(Placeholders *placeholders, const char *text)
{
    BracedWord word;
    const bool is_whole = *text == '{' && read_word(placeholders->arena, text, &word) &&
                          text[word.spelling.size] == '\0';
    const json_t *part = is_whole ? part_of_call(placeholders, &word) : NULL;
    return part ? json_deep_copy(part) : json_of_text(placeholders_fill(placeholders, text));
}

static json_t *fill_copy(Placeholders *placeholders, const json_t *value)
{
    const json_t *inner;
    if (json_is_object(value)) {
        json_t *copy = json_object();
        const char *key;
        json_object_foreach ((json_t *)value, key, inner) {
            json_object_set_new(copy, key, fill_copy(placeholders, inner));
        }
        return copy;
    }
    if (json_is_array(value)) {
        json_t *copy = json_array();
        size_t index;
        json_array_foreach (value, index, inner) {
            json_array_append_new(copy, fill_copy(placeholders, inner));
        }
        return copy;
    }
    const char *text = json_string_value(value);
    return text && strlen(text) == json_string_length(value) ? fill_string(placeholders, text)
                                                             : json_deep_copy(value);
}

const json_t *placeholders_fill_json(Placeholders *placeholders, const json_t *value)
{
    return value ? document_adopt(placeholders->arena, fill_copy(placeholders, value)) : NULL;
}
