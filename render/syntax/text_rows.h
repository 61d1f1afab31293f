/* Text as rows of cells, with their positions: CSV and TSV, or the tables of a Markdown page. */
#ifndef SYNTAX_TEXT_ROWS_H
#define SYNTAX_TEXT_ROWS_H

#include "base/text.h"

typedef struct {
    Bytes text;   /* without quotes, markup or the blanks around it */
    size_t start; /* its span in the source, with all of those */
    size_t end;
    bool is_quoted;
    bool has_markup; /* the span says more than the text: a link's address, say */
} TextCell;

typedef struct {
    LIST(TextCell) cells;
    size_t extent; /* how many cells there are up to the last that is not empty; at least 1 */
    bool follows_gap;
    size_t table; /* in Markdown, which table it is in, from 1. Prose is in none, and is one cell */
} TextRow;

typedef LIST(TextRow) TextRows;

/* The rows that are not empty, one at a time, from the offset at which a row starts or ends. */
typedef struct RowCursor RowCursor;

RowCursor *row_cursor_new(Arena *arena, Bytes text, size_t start, char delimiter);

/* The row lasts until the next call. NULL at the end, and at a quote that is never closed. */
const TextRow *row_cursor_next(RowCursor *cursor);

/* After the last row: the size of the text, or else where the cell with that quote starts. */
size_t row_cursor_offset(const RowCursor *cursor);

/* Those that are not empty. */
TextRows text_rows_markdown(Arena *arena, Bytes text);

/* Whether a line of headings and a line such as "|---|--:|" stand anywhere outside code. */
bool text_has_markdown_table(const char *text);

/* Text that was pasted from a web page is often padded with no-break spaces, which go too. */
Bytes text_rows_trimmed(const char *start, const char *end);

#endif
