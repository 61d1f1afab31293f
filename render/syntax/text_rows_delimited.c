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
    bool is_stop[UCHAR_MAX + 1];
    Arena *texts;   /* of the cells in the row that libcsv has read */
    Bytes unquoted; /* the last of them */
    TextRow row;
};

static bool is_graphic(char byte)
{
    return byte > ' ' && byte < '\x7F';
}

Bytes text_rows_trimmed(const char *start, const char *end)
{
    if (start < end && is_graphic(*start) && is_graphic(end[-1])) {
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
    RowCursor *cursor =
        ARENA_COPY(arena, RowCursor,
                   {arena, text, start, {delimiter, '\r', '\n'}, .texts = arena_new_in(arena)});
    for (size_t i = 0; i < sizeof cursor->stops; i++) {
        cursor->is_stop[(unsigned char)cursor->stops[i]] = true;
    }
    csv_init(&cursor->parser, 0);
    csv_set_delim(&cursor->parser, (unsigned char)delimiter);
    /* Its buffer grows by this much at a time, which by default is quadratic in a long cell. */
    csv_set_blk_size(&cursor->parser, text.size + 1);
    arena_adopt(arena, &cursor->parser, (GDestroyNotify)csv_free);
    return cursor;
}

static void take_text(void *bytes, size_t size, void *context)
{
    RowCursor *cursor = context;
    const Bytes text = text_rows_trimmed(bytes, (char *)bytes + size);
    cursor->unquoted = (Bytes){arena_strndup(cursor->texts, text.data, text.size), text.size};
}

/* libcsv gives no positions, so it is fed up to each place at which the cell could end. */
static bool read_quoted(RowCursor *cursor, TextCell *cell)
{
    const Bytes text = cursor->text;
    cursor->unquoted.data = NULL;
    for (size_t at = cell->start; !cursor->unquoted.data; at = cell->end + 1) {
        cell->end = at + strcspn(text.data + at, cursor->stops);
        csv_parse(&cursor->parser, text.data + at, MIN(cell->end + 1, text.size) - at, take_text,
                  NULL, cursor);
        if (cell->end == text.size) {
            /* Strict only now: a quote within a cell, as in "5" disk", is harmless. */
            csv_set_opts(&cursor->parser, CSV_STRICT | CSV_STRICT_FINI);
            if (csv_fini(&cursor->parser, take_text, NULL, cursor) != 0) {
                return false;
            }
        }
    }
    cell->text = cursor->unquoted;
    return true;
}

/* False at a quote that is never closed. */
static bool read_cell(RowCursor *cursor, size_t at, TextCell *cell)
{
    const char *start = cursor->text.data + at;
    *cell = (TextCell){
        .start = at, .is_quoted = (unsigned char)*start <= '"' && is_quoted(start, cursor->stops)};
    if (cell->is_quoted) {
        return read_quoted(cursor, cell);
    }
    const char *end = start;
    while (!cursor->is_stop[(unsigned char)*end]) {
        end++;
    }
    cell->end = at + (size_t)(end - start);
    cell->text = text_rows_trimmed(start, end);
    return true;
}

/* At a quote that is never closed, it stays at that cell. */
static bool read_row(RowCursor *cursor)
{
    const char *text = cursor->text.data;
    TextRow *row = &cursor->row;
    size_t at = cursor->at;
    row->cells.count = row->extent = 0;
    if (cursor->unquoted.data) {
        arena_clear(cursor->texts);
        cursor->unquoted.data = NULL;
    }
    do {
        LIST_APPEND(cursor->arena, row->cells, (TextCell){.start = at});
        TextCell *cell = &LIST_LAST(row->cells);
        if (!read_cell(cursor, at, cell)) {
            cursor->at = at;
            return false;
        }
        row->extent = cell->text.size > 0 ? row->cells.count : row->extent;
        at = cell->end + 1;
    } while (text[at - 1] == *cursor->stops);
    cursor->at = at + (text[at - 1] == '\r' && text[at] == '\n');
    return true;
}

const TextRow *row_cursor_next(RowCursor *cursor)
{
    TextRow *row = &cursor->row;
    for (row->follows_gap = false; cursor->at < cursor->text.size && read_row(cursor);
         row->follows_gap = true) {
        if (row->extent > 0) {
            return row;
        }
    }
    return NULL;
}

size_t row_cursor_offset(const RowCursor *cursor)
{
    return MIN(cursor->at, cursor->text.size);
}
