/* A sheet's data by column: what each one holds, and the values of its cells. */
#ifndef FORMATS_CSV_COLUMNS_H
#define FORMATS_CSV_COLUMNS_H

#include "formats/csv_rows.h"
#include "formats/format.h"

typedef struct {
    size_t index;
    const char *heading; /* on one line, and unique */
    const char *key;     /* the heading in lower case, with "_" for a space */
    CellKind kind;       /* of most of its cells that are not missing */
    DecimalMark mark;    /* unknown if no number in the sheet shows it */
    const char *unit;    /* that of its first number */
    bool has_units;      /* most of its cells are like "12 ms", and so are text */
    bool is_counter;     /* it only numbers the rows */
} CsvColumn;

typedef struct {
    const ReadContext *reading;
    const Csv *csv;
    LIST(const CsvRow *) rows; /* of data; at least one */
    LIST(CsvColumn) columns;
    LIST(LocaleNumber) sentinels; /* --missing, so that -1 also covers -1.0 */
    bool has_warned;              /* of an ambiguous number */
} CsvTable;

typedef LIST(const CsvColumn *) CsvColumns;

/* NULL, with a diagnostic, unless the source is a table with data. */
CsvTable *csv_table_read(const ReadContext *reading);

/* The column that `--flag heading` names. NULL if `heading` is, or with a diagnostic. */
const CsvColumn *csv_table_column(const CsvTable *table, const char *flag, const char *heading);

/* The column with the earliest of `keys`, a NULL-terminated list, or NULL. */
const CsvColumn *csv_table_find(const CsvTable *table, const char *const *keys);

/* Each reports a cell that is neither missing nor what it asks for. */
Measure csv_table_number(CsvTable *table, const CsvRow *row, const CsvColumn *column);
Status csv_table_status(const CsvTable *table, const CsvRow *row, const CsvColumn *column);

/* Absent, without a complaint, unless the cell is plainly a number. */
Measure csv_table_number_if_any(const CsvTable *table, const CsvRow *row, const CsvColumn *column);

/* On one line. NULL if the cell is empty or the column is NULL. */
const char *csv_table_text(const CsvTable *table, const CsvRow *row, const CsvColumn *column);

/* `"a", "b"` */
const char *csv_table_headings(const CsvTable *table, const CsvColumns *columns);

/* Complains at a cell or, if the row is NULL, at the header. The column may be NULL. */
void csv_table_report(const CsvTable *table, const CsvRow *row, const CsvColumn *column, Rule rule,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);

#endif
