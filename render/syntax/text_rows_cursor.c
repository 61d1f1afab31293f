/*
 * Rows one at a time, for tables of millions. A plain row is cut up in place, which is several
 * times as fast as libcsv. Any row whose quotes need thought goes to that.
 */
#include "syntax/text_rows.h"

#include <string.h>

struct RowCursor {
    Arena *arena;
    Bytes text;
    size_t at;
    char delimiter;
    GString *line; /* a copy, with a NUL after each cell */
    TextRow row;
};

RowCursor *row_cursor_new(Arena *arena, Bytes text, size_t start, char delimiter)
{
    RowCursor *cursor = ARENA_NEW(arena, RowCursor);
    *cursor = (RowCursor){arena, text, start, delimiter, .line = arena_string(arena)};
    return cursor;
}

static void add_cell(RowCursor *cursor, TextCell cell)
{
    LIST_PUSH(cursor->arena, cursor->row.cells, cell);
    cursor->row.extent = *cell.text ? cursor->row.cells.count : cursor->row.extent;
}

/* False if a cell opens with a quote, unless its only other quote ends it. */
static bool split_plain(RowCursor *cursor)
{
    const char *source = cursor->text.data + cursor->at;
    const size_t size = strcspn(source, "\r\n");
    char *line = memcpy(g_string_set_size(cursor->line, size)->str, source, size);
    for (size_t start = 0, end = 0; start <= size; start = end + 1) {
        const char *delimiter = memchr(source + start, cursor->delimiter, size - start);
        end = delimiter ? (size_t)(delimiter - source) : size;
        Bytes text = text_rows_trimmed(source + start, source + end);
        const bool is_quoted = text.size > 0 && *text.data == '"';
        if (is_quoted) {
            if (source[start] != '"' ||
                memchr(text.data + 1, '"', text.size - 1) != source + end - 1) {
                return false;
            }
            text = text_rows_trimmed(text.data + 1, source + end - 1);
        }
        char *own = line + (text.data - source);
        own[text.size] = '\0';
        add_cell(cursor,
                 (TextCell){own, cursor->at + start, cursor->at + end, .is_quoted = is_quoted});
    }
    cursor->at += size + 1;
    return true;
}

/* False if a quote is never closed. */
static bool split_quoted(RowCursor *cursor)
{
    Arena *scratch = arena_new();
    const size_t start = cursor->at;
    const Bytes rest = {cursor->text.data + start, cursor->text.size - start};
    const SplitText split = text_rows_delimited(scratch, rest, cursor->delimiter, 1);
    cursor->at = split.is_unclosed ? start + split.last_start : cursor->text.size;
    if (split.list.count > 0 && !split.is_unclosed) {
        const TextRow *row = split.list.items;
        g_string_truncate(cursor->line, 0);
        LIST_EACH (cell, row->cells) {
            g_string_append_len(cursor->line, cell->text, (gssize)strlen(cell->text) + 1);
        }
        const char *text = cursor->line->str;
        LIST_EACH (cell, row->cells) {
            add_cell(cursor, (TextCell){text, start + cell->start, start + cell->end,
                                        .is_quoted = cell->is_quoted});
            text += strlen(text) + 1;
            cursor->at = start + cell->end + 1;
        }
    }
    arena_drop(scratch);
    return !split.is_unclosed;
}

static void clear_row(RowCursor *cursor)
{
    cursor->row.cells.count = 0;
    cursor->row.extent = 0;
}

const TextRow *row_cursor_next(RowCursor *cursor)
{
    do {
        clear_row(cursor);
        if (cursor->at >= cursor->text.size) {
            return NULL;
        }
        if (!split_plain(cursor)) {
            clear_row(cursor);
            if (!split_quoted(cursor)) {
                return NULL;
            }
        }
    } while (cursor->row.extent == 0);
    return &cursor->row;
}

size_t row_cursor_offset(const RowCursor *cursor)
{
    return MIN(cursor->at, cursor->text.size);
}
