/* Delimited text as rows of cells, through libcsv: which delimiter it has, and which header. */
#ifndef FORMATS_CSV_ROWS_H
#define FORMATS_CSV_ROWS_H

#include "model/status.h"
#include "syntax/locale_number.h"
#include "syntax/source.h"

typedef enum {
    CELL_MISSING, /* empty, "n/a" and the like */
    CELL_NUMBER,
    CELL_STATUS,
    CELL_TEXT,
    CELL_KIND_COUNT,
} CellKind;

typedef struct {
    const char *text; /* without quotes or the blanks around it */
    size_t start;     /* its span in the source, with both */
    size_t end;
    CellKind kind;
    Status status;
    LocaleNumber numeral;
} CsvCell;

typedef struct {
    LIST(CsvCell) cells;
    size_t extent; /* how many cells there are up to the last that is not empty; at least 1 */
    bool follows_gap;
} CsvRow;

typedef struct {
    char delimiter;
    LIST(CsvRow) rows; /* all that are not empty, titles included */
    size_t header;     /* an index into `rows`, if there are any */
    bool has_data;    /* a row of two cells or more, below the header, holds a number or a status */
    bool is_unclosed; /* a quote is still open at the end */
    size_t last_start; /* of the last cell, which is the one with that quote */
} Csv;

const Csv *csv_rows_parse(Arena *arena, const Source *source);

/* Whether the start of the source reads as a table with data. */
bool csv_rows_is_likely(const Source *source);

/* Whether it has two cells or more, and a number or a status in one. */
bool row_holds_data(const CsvRow *row);

/* A row that is too short for the column has an empty cell there. */
const CsvCell *row_cell(const CsvRow *row, size_t column);

#endif
