#include "formats/csv_cell.h"

#include "formats/status_words.h"
#include "model/unit.h"

#include <string.h>

enum {
    LONGEST_WORD = 24,
    LONGEST_VALUE = 400
};

static const CsvNumber no_number;

static const char *const missing_words[] = {"",     "n/a",  "na", "-", "nan", "#n/a",
                                            "null", "none", "–",  "—", NULL};
/* The last is the selector that makes a tick an emoji. */
static const char *const decorations[] = {"*", "_", "`", " ", "†", "‡", "\uFE0F", NULL};
static const char *const plus_minuses[] = {"±", "+/-", "+-", "$\\pm$", "\\pm", NULL};

static char *without_colour(Arena *arena, const char *text)
{
    char *copy = arena_strdup(arena, text);
    char *out = copy;
    for (const char *at = text; *at; at++) {
        const size_t length =
            text_has_prefix(at, "\033[") ? 2 + strspn(at + 2, G_CSET_DIGITS ";") : 0;
        if (length > 0 && at[length] == 'm') {
            at += length;
        } else {
            *out++ = *at;
        }
    }
    *out = '\0';
    return copy;
}

const char *csv_cell_plain(Arena *arena, const char *text)
{
    const char *start = strchr(text, '\033') ? without_colour(arena, text) : text;
    if (g_ascii_isalnum(*start) && g_ascii_isalnum(strchr(start, '\0')[-1])) {
        return start;
    }
    start += strspn(start, "*_` ");
    size_t size = strlen(start);
    for (const char *const *mark = decorations; *mark;) {
        const size_t length = strlen(*mark);
        const bool ends_so = size >= length && memcmp(start + size - length, *mark, length) == 0;
        size -= ends_so ? length : 0;
        mark = ends_so ? decorations : mark + 1;
    }
    return start[size] ? arena_strndup(arena, start, size) : start;
}

/* "12ms" and "3MB/s" are amounts, but "4o", "2nd" and "350M" are names. */
static bool read_number(const char *text, LocaleNumber *numeral)
{
    *numeral = locale_number_parse_with_unit(text);
    const char *unit = numeral->unit;
    const bool is_name = numeral->is_unit_attached && !unit_named(unit) && !strchr(unit, '/') &&
                         !text_equal(unit, "x") && !text_equal(unit, "×");
    /* 192.168.100.200 would pass for a German number. */
    return locale_number_is_number(numeral) && !is_name &&
           (strchr(text, '.') == strrchr(text, '.') || !g_hostname_is_ip_address(text));
}

/* "85.2 ± 0.3", or "85.2 (± 0.3)". */
static bool read_with_error(Arena *arena, const char *text, CsvNumber *number)
{
    const char *const *sign = plus_minuses;
    while (*sign && !strstr(text, *sign)) {
        sign++;
    }
    if (!*sign) {
        return false;
    }
    const char *at = strstr(text, *sign);
    char *value = g_strchomp(arena_strndup(arena, text, (size_t)(at - text)));
    char *width = arena_strdup(arena, at + strlen(*sign));
    if (g_str_has_suffix(value, "(") && g_str_has_suffix(width, ")")) {
        value[strlen(value) - 1] = width[strlen(width) - 1] = '\0';
    }
    LocaleNumber *error = ARENA_NEW(arena, LocaleNumber);
    if (!read_number(csv_cell_plain(arena, value), &number->numeral) ||
        !read_number(csv_cell_plain(arena, width), error) ||
        locale_number_value(error, MARK_POINT).value < 0) {
        return false;
    }
    number->error = error;
    return true;
}

static bool read_status(const char *word, CsvCell *cell)
{
    Status status = STATUS_NOT_RUN;
    cell->is_boolean = status_words_read_boolean(word, &status);
    const bool is_status = cell->is_boolean || status_words_read(word, &status);
    cell->status = status;
    return is_status;
}

/* "✅ pass" is a pass. */
static const char *past_symbol(const char *word)
{
    const char *space = strchr(word, '_');
    return space && g_unichar_type(g_utf8_get_char(word)) == G_UNICODE_OTHER_SYMBOL &&
                   g_utf8_pointer_to_offset(word, space) <= 2
               ? space + 1
               : word;
}

static const CsvNumber *keep_number(Arena *arena, CsvNumber number)
{
    CsvNumber *kept = ARENA_NEW(arena, CsvNumber);
    *kept = number;
    return kept;
}

static CellKind classify(Arena *arena, CsvCell *cell)
{
    if (strnlen(cell->text, LONGEST_VALUE) == LONGEST_VALUE) {
        return CELL_TEXT;
    }
    const char *plain = csv_cell_plain(arena, cell->text);
    CsvNumber number = {0};
    if (!g_ascii_isalpha(*plain) &&
        (read_number(plain, &number.numeral) || read_with_error(arena, plain, &number))) {
        cell->number = keep_number(arena, number);
        return CELL_NUMBER;
    }
    if (strlen(plain) > LONGEST_WORD || (!*plain && *cell->text)) {
        return CELL_TEXT;
    }
    char word[LONGEST_WORD + 1] = "";
    for (size_t i = 0; plain[i]; i++) {
        word[i] = (char)(plain[i] == ' ' ? '_' : g_ascii_tolower(plain[i]));
    }
    if (g_strv_contains(missing_words, word)) {
        return CELL_MISSING;
    }
    return read_status(past_symbol(word), cell) ? CELL_STATUS : CELL_TEXT;
}

CsvCell csv_cell_of_name(const char *text)
{
    return (CsvCell){text, &no_number, .kind = CELL_TEXT, .is_typed = true};
}

CsvCell csv_cell_of_number(Arena *arena, const char *text, double number, const Numbers *samples)
{
    const Measure value = locale_number_bounded(number);
    return (CsvCell){
        text, keep_number(arena, (CsvNumber){{value, .with_comma = value}, .samples = samples}),
        .kind = value.present ? CELL_NUMBER : CELL_TEXT, .is_typed = true};
}

CsvCell csv_cell_read(Arena *arena, const char *text)
{
    CsvCell cell = {text, .number = &no_number};
    cell.kind = classify(arena, &cell);
    return cell;
}

static bool is_made_up(const char *unit)
{
    return unit && !unit_named(unit) && !locale_number_is_sign(unit);
}

bool csv_cell_has_words(const CsvCell *cell)
{
    return cell->kind == CELL_TEXT || is_made_up(cell->number->numeral.unit) ||
           (cell->number->error && is_made_up(cell->number->error->unit));
}

bool csv_cell_resembles_number(const CsvCell *cell)
{
    const char *at = cell->text;
    while (*at && !g_unichar_isalnum(g_utf8_get_char(at))) {
        at = g_utf8_next_char(at);
    }
    const size_t digits = strspn(at, G_CSET_DIGITS);
    const size_t more = at[digits] ? strspn(at + digits + 1, G_CSET_DIGITS) : 0;
    /* A date, a version or an address has three parts with one separator. */
    const bool has_three_parts =
        more > 0 && strchr("-/.", at[digits]) && at[digits + 1 + more] == at[digits];
    return digits > 0 && !has_three_parts;
}
