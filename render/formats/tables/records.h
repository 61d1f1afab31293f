/* A list of objects in JSON, JSON Lines or YAML, as the rows of a table. */
#ifndef FORMATS_TABLES_RECORDS_H
#define FORMATS_TABLES_RECORDS_H

#include "formats/read_context.h"
#include "formats/tables/csv_rows.h"

/*
 * Whether there are records at `pointer`. If that is NULL, the documents must be the records: one
 * array of objects, or an object on each line.
 */
bool records_exist(const Documents *documents, const char *pointer);

/*
 * With a header of the records' keys. NULL, with a diagnostic, if there are none or too many.
 * JSON Lines, and YAML that has no document yet, are read one record at a time.
 */
Csv *records_table(const ReadContext *reading);

/* Where each record is in its source, which is worked out if there is something to say of one. */
typedef struct RecordPlaces RecordPlaces;

RecordPlaces *records_places(const ReadContext *reading, const Csv *table);
void records_report(RecordPlaces *places, const CsvRow *row, size_t column, Rule rule,
                    const char *message);

#endif
