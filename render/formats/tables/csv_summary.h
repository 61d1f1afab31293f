/* Rows such as "Average" or "Total", which would top a leaderboard or count every task twice. */
#ifndef FORMATS_TABLES_CSV_SUMMARY_H
#define FORMATS_TABLES_CSV_SUMMARY_H

#include "formats/tables/csv_columns.h"

/*
 * Takes those that `labels` names out of the table, and says so. They sum up the `numbers` of rows
 * that agree with them in `within`. All columns but `labels` may be NULL.
 */
void csv_summary_drop(CsvTable *table, const CsvColumn *labels, const CsvColumn *within,
                      const CsvColumn *numbers, const CsvColumn *tasks);

#endif
