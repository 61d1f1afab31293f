/* Counts the votes in a table's rows. There may be millions, so none is kept. */
#ifndef FORMATS_VOTE_ROWS_H
#define FORMATS_VOTE_ROWS_H

#include "formats/csv_rows.h"
#include "formats/read_context.h"

/*
 * False if the table holds no votes, or --value asks for a column of it. Of delimited text, `csv`
 * need only be the start.
 */
bool vote_rows_read(const ReadContext *reading, const Csv *csv);

#endif
