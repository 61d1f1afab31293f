/* A sheet's data by column: what each one holds, and the values of its cells. */
#ifndef READERS_COLUMNS_H
#define READERS_COLUMNS_H

#include "readers/reader.h"
#include "readers/sheet.h"

typedef struct {
    size_t index;
    const char *heading; /* on one line, and unique */
    const char *key;     /* the heading in lower case, with "_" for a space */
    CellKind kind;       /* of most of its cells that are not missing */
    DecimalMark mark;    /* unknown if no number in the sheet shows it */
    const char *unit;    /* that of its first number */
    bool has_units;      /* most of its cells are like "12 ms", and so are text */
    bool is_counter;     /* it only numbers the rows */
} Column;

typedef struct {
    const Reading *reading;
    const Sheet *sheet;
    LIST(const Row *) rows; /* of data; at least one */
    LIST(Column) columns;
    LIST(Numeral) sentinels; /* --missing, so that -1 also covers -1.0 */
    bool has_warned;         /* of an ambiguous number */
} Table;

typedef LIST(const Column *) Columns;

/* NULL, with a diagnostic, unless the source is a table with data. */
Table *table_read(const Reading *reading);

/* The column that `--flag heading` names. NULL if `heading` is, or with a diagnostic. */
const Column *table_column(const Table *table, const char *flag, const char *heading);

/* The column with the earliest of `keys`, a NULL-terminated list, or NULL. */
const Column *table_find(const Table *table, const char *const *keys);

/* Each reports a cell that is neither missing nor what it asks for. */
Measure table_number(Table *table, const Row *row, const Column *column);
Status table_status(const Table *table, const Row *row, const Column *column);

/* On one line. NULL if the cell is empty or the column is NULL. */
const char *table_text(const Table *table, const Row *row, const Column *column);

/* `"a", "b"` */
const char *table_headings(const Table *table, const Columns *columns);

/* Complains at a cell or, if the row is NULL, at the header. The column may be NULL. */
void table_report(const Table *table, const Row *row, const Column *column, Rule rule,
                  const char *format, ...) G_GNUC_PRINTF(5, 6);

#endif
