/* Counts the votes in a table's rows. */
#ifndef FORMATS_VOTE_ROWS_H
#define FORMATS_VOTE_ROWS_H

#include "formats/csv_columns.h"
#include "formats/csv_rows.h"
#include "formats/read_context.h"

/* False if the table holds no votes, or --value asks for a column of it. It has only its `csv`. */
bool vote_rows_read(const CsvTable *table);

#endif
