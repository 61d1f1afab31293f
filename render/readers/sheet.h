/* Delimited text as rows of cells, through libcsv: which delimiter it has, and which header. */
#ifndef READERS_SHEET_H
#define READERS_SHEET_H

#include "base/source.h"
#include "model/status.h"
#include "readers/numeral.h"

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
    Numeral numeral;
} Cell;

typedef struct {
    LIST(Cell) cells;
    size_t extent; /* how many cells there are up to the last that is not empty; at least 1 */
    bool follows_gap;
} Row;

typedef struct {
    char delimiter;
    LIST(Row) rows;   /* all that are not empty, titles included */
    size_t header;    /* an index into `rows`, if there are any */
    bool has_data;    /* a row of two cells or more, below the header, holds a number or a status */
    bool is_unclosed; /* a quote is still open at the end */
    size_t last_start; /* of the last cell, which is the one with that quote */
} Sheet;

const Sheet *sheet_parse(Arena *arena, const Source *source);

/* Whether the start of the source reads as a table with data. */
bool sheet_is_likely(const Source *source);

/* Whether it has two cells or more, and a number or a status in one. */
bool row_holds_data(const Row *row);

/* A row that is too short for the column has an empty cell there. */
const Cell *row_cell(const Row *row, size_t column);

#endif
