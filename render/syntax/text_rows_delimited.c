/* CSV and TSV. A cell in quotes is libcsv's to read; any other only has to be cut out. */
#include "syntax/text_rows.h"

#include <csv.h>
#include <string.h>

struct RowCursor {
    Arena *arena;
    Bytes text;
    size_t at;
    char stops[sizeof ",\r\n"]; /* the delimiter first */
    struct csv_parser parser;
    GString *texts; /* of the row's cells, each with its NUL */
    TextRow row;
};

Bytes text_rows_trimmed(const char *start, const char *end)
{
    if (start < end && g_ascii_isgraph(*start) && g_ascii_isgraph(end[-1])) {
        return (Bytes){start, (size_t)(end - start)};
    }
    while (start < end && g_unichar_isspace(g_utf8_get_char(start))) {
        start = g_utf8_next_char(start);
    }
    while (start < end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end)))) {
        end = g_utf8_prev_char(end);
    }
    return (Bytes){start, (size_t)(end - start)};
}

const char *text_rows_trim(Arena *arena, const char *start, const char *end)
{
    const Bytes text = text_rows_trimmed(start, end);
    return text.size > 0 ? arena_strndup(arena, text.data, text.size) : "";
}

/*
 * Whether a cell's opening quote encloses the cell, rather than being its text as in `"Fast" sort`.
 * TSV is mostly written with no quoting at all, so there the quotes must be exactly right.
 */
static bool is_quoted(const char *cell, const char *stops)
{
    const bool is_tsv = *stops == '\t';
    const char *blanks = is_tsv ? " " : " \t";
    const char *opening = cell + strspn(cell, blanks);
    if (*opening != '"') {
        return false;
    }
    const char *closing = strchr(opening + 1, '"');
    while (closing && closing[1] == '"') {
        closing = strchr(closing + 2, '"');
    }
    if (!closing) {
        return !is_tsv;
    }
    const char *after = closing + 1 + strspn(closing + 1, blanks);
    const char *end = opening + strcspn(opening, stops);
    return strchr(stops, *after) || (!is_tsv && (closing > end || end[-1] == '"'));
}

RowCursor *row_cursor_new(Arena *arena, Bytes text, size_t start, char delimiter)
{
    RowCursor *cursor = ARENA_NEW(arena, RowCursor);
    *cursor =
        (RowCursor){arena, text, start, {delimiter, '\r', '\n'}, .texts = arena_string(arena)};
    csv_init(&cursor->parser, 0);
    csv_set_delim(&cursor->parser, (unsigned char)delimiter);
    /* Its buffer grows by this much at a time, which by default is quadratic in a long cell. */
    csv_set_blk_size(&cursor->parser, text.size + 1);
    arena_adopt(arena, &cursor->parser, (GDestroyNotify)csv_free);
    return cursor;
}

static void add_text(void *bytes, size_t size, void *texts)
{
    const Bytes text = text_rows_trimmed(bytes, (char *)bytes + size);
    g_string_append_len(texts, text.data, (gssize)text.size);
    g_string_append_c(texts, '\0');
}

/* libcsv gives no positions, so it is fed up to each place at which the cell could end. */
static bool read_quoted(RowCursor *cursor, TextCell *cell)
{
    const Bytes text = cursor->text;
    const size_t before = cursor->texts->len;
    for (size_t at = cell->start; cursor->texts->len == before; at = cell->end + 1) {
        cell->end = at + strcspn(text.data + at, cursor->stops);
        const size_t size = MIN(cell->end + 1, text.size) - at;
        csv_parse(&cursor->parser, text.data + at, size, add_text, NULL, cursor->texts);
        if (cell->end == text.size) {
            /* Strict only now: a quote within a cell, as in "5" disk", is harmless. */
            csv_set_opts(&cursor->parser, CSV_STRICT | CSV_STRICT_FINI);
            return csv_fini(&cursor->parser, add_text, NULL, cursor->texts) == 0;
        }
    }
    return true;
}

/* False, and it stays where it is, at a quote that is never closed. */
static bool read_cell(RowCursor *cursor)
{
    const char *start = cursor->text.data + cursor->at;
    TextCell cell = {.start = cursor->at,
                     .is_quoted = !g_ascii_isalnum(*start) && is_quoted(start, cursor->stops)};
    const size_t before = cursor->texts->len;
    if (!cell.is_quoted) {
        cell.end = cell.start + strcspn(start, cursor->stops);
        add_text((char *)start, cell.end - cell.start, cursor->texts);
    } else if (!read_quoted(cursor, &cell)) {
        return false;
    }
    LIST_PUSH(cursor->arena, cursor->row.cells, cell);
    cursor->row.extent = cursor->texts->str[before] ? cursor->row.cells.count : cursor->row.extent;
    cursor->at = cell.end + 1;
    return true;
}

static bool read_row(RowCursor *cursor)
{
    const char *text = cursor->text.data;
    cursor->row.cells.count = cursor->row.extent = 0;
    g_string_truncate(cursor->texts, 0);
    do {
        if (!read_cell(cursor)) {
            return false;
        }
    } while (text[cursor->at - 1] == *cursor->stops);
    cursor->at += text[cursor->at - 1] == '\r' && text[cursor->at] == '\n';
    return true;
}

const TextRow *row_cursor_next(RowCursor *cursor)
{
    TextRow *row = &cursor->row;
    for (row->follows_gap = false; cursor->at < cursor->text.size && read_row(cursor);
         row->follows_gap = true) {
        if (row->extent > 0) {
            const char *text = cursor->texts->str;
            LIST_EACH (cell, row->cells) {
                cell->text = text;
                text += strlen(text) + 1;
            }
            return row;
        }
    }
    return NULL;
}

size_t row_cursor_offset(const RowCursor *cursor)
{
    return MIN(cursor->at, cursor->text.size);
}
