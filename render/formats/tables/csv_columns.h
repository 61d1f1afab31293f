/* A sheet's data by column: what each one holds, and the values of its cells. */
#ifndef FORMATS_TABLES_CSV_COLUMNS_H
#define FORMATS_TABLES_CSV_COLUMNS_H

#include "formats/format.h"
#include "formats/tables/csv_headings.h"
#include "formats/tables/csv_rows.h"
#include "formats/tables/records.h"

/* One of a column's distinct cells. */
typedef struct {
    const CsvCell *cell;
    uint32_t count; /* of the rows of data that have it */
    uint32_t first; /* of those, as an index into the table's rows */
} CsvTally;

typedef struct {
    size_t index;
    const char *heading;  /* on one line, and unique */
    const char *key;      /* the heading in lower case, with "_" for a space */
    CellKind kind;        /* of most of its cells that are not missing */
    DecimalMark mark;     /* unknown if no number in the sheet shows it */
    const char *unit;     /* the commonest among its numbers; NULL if its heading has one */
    bool has_status;      /* in some cell, whatever its kind is */
    bool is_boolean;      /* its statuses are only trues and falses */
    const CsvRow *unread; /* if it is text, a row in which it is or resembles a number */
    bool is_flag;         /* it is among the table's flags */
    bool is_counter;      /* it only numbers the rows */
    const Unit *heading_unit;
    LIST(CsvTally) tallies; /* without the empty cell */
    bool has_empty;
    size_t distinct; /* texts, the empty one too */
} CsvColumn;

/* A column of trues and falses under a heading such as "crashed". */
typedef struct {
    size_t index;
    Status status; /* of a row in which it is true */
} CsvFlag;

typedef struct CsvHistory CsvHistory;

typedef struct {
    const ReadContext *reading;
    const Csv *csv;
    LIST(const CsvRow *) rows; /* of data; at least one */
    LIST(CsvColumn) columns;
    LIST(CsvFlag) flags;
    RecordPlaces *records;     /* NULL unless it is of records */
    const CsvHistory *history; /* NULL unless it is read as one */
    bool has_mixed_units;      /* each row names its own metric, so a column has no one unit */
    bool has_complained;       /* of an ambiguous number */
} CsvTable;

typedef LIST(const CsvColumn *) CsvColumns;

/* What a cell of numbers says. */
typedef struct {
    Measure value;
    Measure error; /* half the width of its interval */
    const char *unit;
    Status status; /* why there is no value: "OOM" is an error */
} CsvAmount;

/* Finds the rows and columns of its `csv`. False, with a diagnostic, unless that has data. */
bool csv_table_read(CsvTable *table);

/* Sets the columns' tallies, which is due again when rows have been taken out. */
void csv_table_tally(const CsvTable *table);

/* The column that `--flag heading` names. NULL if `heading` is, or with a diagnostic. */
const CsvColumn *csv_table_column(const CsvTable *table, const char *flag, const char *heading);

/* The column with the earliest of `keys`, a NULL-terminated list, or NULL. */
const CsvColumn *csv_table_find(const CsvTable *table, const char *const *keys);

/* Changes the cells that --missing and --status-word name. */
void csv_apply_words(Csv *csv, const ReadOptions *options);

/* Each warns of a cell that is neither missing nor what it asks for, and takes it as not run. */
CsvAmount csv_table_amount(CsvTable *table, const CsvRow *row, const CsvColumn *column);
Status csv_table_status(const CsvTable *table, const CsvRow *row, const CsvColumn *column);

/* Absent, without a complaint, unless the cell is plainly a number. */
CsvAmount csv_table_amount_if_any(const CsvTable *table, const CsvRow *row,
                                  const CsvColumn *column);

static inline const CsvCell *csv_table_cell(const CsvTable *table, const CsvRow *row,
                                            const CsvColumn *column)
{
    return row_cell(table->csv, row, column->index);
}

/* On one line. NULL if the cell is empty or the column is NULL. */
const char *csv_table_text(const CsvTable *table, const CsvRow *row, const CsvColumn *column);

/* Complains at a cell or, if the row is NULL, at the header. The column may be NULL. */
void csv_table_report(const CsvTable *table, const CsvRow *row, const CsvColumn *column, Rule rule,
                      const char *format, ...) G_GNUC_PRINTF(5, 6);

bool csv_column_is_among(const CsvColumn *column, const CsvColumns *columns);

#endif
