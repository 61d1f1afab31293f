/*
 * The rows of any table: CSV, Markdown or records. A row is a list of codes, and each distinct cell
 * of a column is read and stored once.
 */
#ifndef FORMATS_TABLES_CSV_ROWS_H
#define FORMATS_TABLES_CSV_ROWS_H

#include "base/hash_index.h"
#include "model/status.h"
#include "syntax/field_observer.h"
#include "syntax/locale_number.h"
#include "syntax/text_rows.h"

typedef enum {
    CELL_MISSING, /* empty, "n/a" and the like */
    CELL_NUMBER,
    CELL_STATUS,
    CELL_TEXT,
    CELL_KIND_COUNT,
} CellKind;

typedef struct {
    LocaleNumber numeral;
    const Numbers *samples;    /* of a record's list, whose median the numeral is; else NULL */
    const LocaleNumber *error; /* what follows "±", or NULL */
} CsvNumber;

/* A cell's place among the table's distinct cells. 0 is the empty cell. */
typedef uint32_t CsvCode;

/* All the cells of a column that say the same are one. */
typedef struct {
    const char *text;        /* without quotes, markup or the blanks round it */
    const CsvNumber *number; /* never NULL */
    uint32_t size;           /* of the text */
    uint32_t column;
    CsvCode
        same; /* the first in the column that has this text; a record may give it several types */
    CsvCode below; /* the cell that followed it last, and so may again */
    CellKind kind : 8;
    Status status : 8;
    bool is_boolean : 1; /* its status is only a true or a false, which need not be a result */
    bool is_typed : 1;   /* its kind is a record's, not what the text looks like */
    bool has_breaks : 1; /* or runs of spaces */
} CsvCell;

/* Without emphasis, footnote marks or colour codes. */
const char *csv_cell_plain(Arena *arena, const char *text);

/* Whether it may hold text that somebody made up, and not only digits and words of ours. */
bool csv_cell_has_words(const CsvCell *cell);

/* Whether it starts as a number does, like "<0.1", "7B" or "12 (3)", and is no date. */
bool csv_cell_resembles_number(const CsvCell *cell);

enum {
    LAST_CODE_INDEX = (1 << 30) - 1
};

typedef struct {
    uint32_t first_code : 30;
    bool follows_gap : 1;
    bool holds_data : 1; /* it has two cells or more, and a number or a status in one */
    uint32_t place;      /* its offset in the source or, of a record, its number from 0 */
} CsvRow;

struct Csv {
    Arena *arena;
    LIST(CsvCell) cells; /* by code */
    LIST(CsvCode) codes; /* of each row in turn */
    LIST(CsvRow)
    rows; /* all that are not empty, titles included. One more marks the end of the codes */
    HashIndex index;
    LIST(CsvCode) latest;  /* in each column */
    char delimiter;        /* NUL for records */
    TextRows markdown;     /* one for each row, if the source is that */
    Strings pointers;      /* of records: where in one each column is */
    size_t header;         /* an index into `rows`, if there are any */
    size_t end;            /* past the table's last row */
    size_t other;          /* the header of a second table, or 0 */
    bool may_follow_table; /* what was taken for settings above the header could be a table */
    bool has_data;         /* a row below the header holds data */
    bool has_votes;        /* which count as data too */
    bool is_too_large;     /* to be held, so rows are lacking */
    bool is_unclosed;      /* a quote is still open at the end */
    size_t last_start;     /* of the last cell, which is the one with that quote */
};

Csv *csv_new(Arena *arena, char delimiter);

/* For a new one: makes room for that many rows and codes. */
void csv_plan(Csv *csv, size_t rows, size_t codes);

/* Takes over the rows of a table of text, whose arena has to last as long. */
void csv_append(Csv *csv, Csv *other);

/* The code of a cell that is read from its text. A new text is copied. */
CsvCode csv_add_text(Csv *csv, size_t column, Bytes text);

/* The same for a cell of text, whatever that looks like. */
CsvCode csv_add_name(Csv *csv, size_t column, const char *name);

/* This number has no locale, so it means the same under either mark. `samples` may be NULL. */
CsvCode csv_add_number(Csv *csv, size_t column, Bytes text, double number, const Numbers *samples);

/* The code of such a number without samples, or 0 if it has not been added. */
CsvCode csv_find_number(const Csv *csv, size_t column, Bytes text);

/* Of the codes that have been appended since the last row. */
void csv_add_row(Csv *csv, size_t place, bool follows_gap);

static inline size_t row_width(const CsvRow *row)
{
    return (size_t)(row[1].first_code - row->first_code);
}

/* A row that is too short for the column has an empty cell there. */
static inline CsvCode row_code(const Csv *csv, const CsvRow *row, size_t column)
{
    return column < row_width(row) ? csv->codes.items[row->first_code + column] : 0;
}

static inline const CsvCell *row_cell(const Csv *csv, const CsvRow *row, size_t column)
{
    return &csv->cells.items[row_code(csv, row, column)];
}

/* How many cells there are up to the last that is not empty; at least 1. */
static inline size_t row_extent(const Csv *csv, const CsvRow *row)
{
    size_t extent = row_width(row);
    while (extent > 1 && csv->codes.items[row->first_code + extent - 1] == 0) {
        extent--;
    }
    return extent;
}

/* Whether it is the header again, as where the pages of an export or several files were joined. */
static inline bool row_repeats(const Csv *csv, const CsvRow *row, const CsvRow *header)
{
    size_t same = 0;
    const size_t extent = row_extent(csv, row);
    while (same < extent && row_cell(csv, row, same)->same == row_cell(csv, header, same)->same) {
        same++;
    }
    return same > 0 && same == row_extent(csv, header);
}

/* The row as the source has it, with the span of each cell. It is no record. */
const TextRow *row_as_written(Arena *arena, const Csv *csv, const Source *source,
                              const CsvRow *row);

#endif
