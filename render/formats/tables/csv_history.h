/* A table as a history: the columns that say when and where each row was measured. */
#ifndef FORMATS_TABLES_CSV_HISTORY_H
#define FORMATS_TABLES_CSV_HISTORY_H

#include "formats/tables/csv_columns.h"

/*
 * If the options and the columns make the table a history, takes those columns out of it, marks
 * the report, and gives each row its commit.
 */
void csv_history_find(CsvTable *table);

/* The run of that subject, at the row's commit if it has one. `runs` is a table of them. */
Run *csv_history_run(const CsvTable *table, const CsvRow *row, GHashTable *runs, RunKind kind,
                     const char *subject);

/* For each row, the first of its commit. NULL unless the table is a history. */
const uint32_t *csv_history_firsts(const CsvTable *table);

#endif
