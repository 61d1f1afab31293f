/* What a table's cell says, as people type it: "85.2 ± 0.3", "**12 ms**", "passed" or "✓". */
#ifndef FORMATS_CSV_CELL_H
#define FORMATS_CSV_CELL_H

#include "model/status.h"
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

/* The cell borrows the text. */
CsvCell csv_cell_read(Arena *arena, const char *text);

/* A cell of text, whatever that looks like. */
CsvCell csv_cell_of_name(const char *text);

/* It has no locale, so it means the same under either mark. `samples` may be NULL. */
CsvCell csv_cell_of_number(Arena *arena, const char *text, double number, const Numbers *samples);

/* Without emphasis, footnote marks or colour codes. */
const char *csv_cell_plain(Arena *arena, const char *text);

/* Whether it may hold text that somebody made up, and not only digits and words of ours. */
bool csv_cell_has_words(const CsvCell *cell);

/* Whether it starts as a number does, like "<0.1", "7B" or "12 (3)", and is no date. */
bool csv_cell_resembles_number(const CsvCell *cell);

#endif
