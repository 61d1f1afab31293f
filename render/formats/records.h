/* A list of objects in JSON, JSON Lines or YAML, as the rows of a table. */
#ifndef FORMATS_RECORDS_H
#define FORMATS_RECORDS_H

#include "formats/csv_rows.h"
#include "formats/read_context.h"

/*
 * Whether there are records at `pointer`. If that is NULL, the documents must be the records: one
 * array of objects, or an object on each line.
 */
bool records_exist(const Documents *documents, const char *pointer);

/* With a header of the records' keys. NULL, with a diagnostic, if there are none or too many. */
const Csv *records_table(const ReadContext *reading);

/* Where a cell of such a table is in the row's document. */
Location records_location(Arena *arena, const Csv *table, const CsvRow *row, size_t column);

/* "to read it as a table, try --records ...", for the likeliest place. NULL if there is none. */
const char *records_advise(Arena *arena, const Document *document);

#endif
