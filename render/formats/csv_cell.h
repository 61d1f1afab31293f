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
    const char *text; /* the first four are as in a TextCell */
    size_t size;      /* of its span */
    bool is_quoted;
    bool has_markup;
    bool is_boolean; /* its status is only a true or a false, which need not be a result */
    CellKind kind;
    Status status;
    LocaleNumber numeral;
    const Numbers *samples;    /* of a record's list, whose median the numeral is; else NULL */
    const LocaleNumber *error; /* what follows "±", or NULL */
} CsvCell;

extern const CsvCell csv_empty_cell;

CsvCell csv_cell_read(Arena *arena, const TextCell *text);

/* Without emphasis, footnote marks or colour codes. */
const char *csv_cell_plain(Arena *arena, const char *text);

/* Whether it may hold text that somebody made up, and not only digits and words of ours. */
bool csv_cell_has_words(const CsvCell *cell);

/* Whether it starts as a number does, like "<0.1", "7B" or "12 (3)", and is no date. */
bool csv_cell_resembles_number(const CsvCell *cell);

#endif
