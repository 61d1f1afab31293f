/* Counts a table's votes, and makes a run for each subject, with its rating and its votes. */
#ifndef FORMATS_TABLES_VOTE_ROWS_H
#define FORMATS_TABLES_VOTE_ROWS_H

#include "formats/read_context.h"
#include "formats/tables/csv_columns.h"
#include "formats/tables/csv_rows.h"

/* False if the table holds no votes, or --value asks for a column of it. It has only its `csv`. */
bool vote_rows_read(const CsvTable *table);

#endif
