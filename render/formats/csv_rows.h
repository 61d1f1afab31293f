/* A table as rows of cells that have been read: which delimiter it has, and which header. */
#ifndef FORMATS_CSV_ROWS_H
#define FORMATS_CSV_ROWS_H

#include "formats/csv_cell.h"
#include "syntax/json_match.h"

typedef struct {
    const Document *document;
    const JsonMatch *match;
} CsvRecord;

typedef struct {
    const CsvCell **cells;
    size_t count;
    size_t extent; /* how many cells there are up to the last that is not empty; at least 1 */
    size_t start;  /* of the first cell's span. One character parts each span from the next */
    bool follows_gap;
    bool has_new_words;      /* in a cell that is like none above it */
    const CsvRecord *record; /* NULL unless the row is one */
} CsvRow;

typedef struct {
    char delimiter;
    bool is_markdown;
    Strings pointers;      /* of records: where in one each column is */
    LIST(CsvRow) rows;     /* all that are not empty, titles included */
    size_t header;         /* an index into `rows`, if there are any */
    size_t end;            /* past the table's last row */
    size_t other;          /* the header of a second table, or 0 */
    bool may_follow_table; /* what was taken for settings above the header could be a table */
    bool has_data;    /* a row of two cells or more, below the header, holds a number or a status */
    bool has_votes;   /* which count as data too */
    bool is_unclosed; /* a quote is still open at the end */
    size_t last_start; /* of the last cell, which is the one with that quote */
} Csv;

/* Of a Markdown page, the first table that holds data. */
const Csv *csv_rows_parse(Arena *arena, const Source *source);

/* The same, but of delimited text only the first rows. */
const Csv *csv_rows_parse_start(Arena *arena, const Source *source);

/* The lines of the table that it takes to show each of its words. NULL if that is most of them. */
const char *csv_rows_excerpt(Arena *arena, const Source *source, const Csv *csv);

/* Whether the start of the source reads as a table with data. */
bool csv_rows_is_likely(const Source *source);

/* Whether it has two cells or more, and a number or a status in one. */
bool row_holds_data(const CsvRow *row);

/* Whether it is the header again, as where the pages of an export or several files were joined. */
bool row_repeats(const CsvRow *row, const CsvRow *header);

/* Where that cell starts in the source, or else where the last one ends. */
size_t row_offset(const CsvRow *row, size_t column);

/* A row that is too short for the column has an empty cell there. */
const CsvCell *row_cell(const CsvRow *row, size_t column);

#endif
