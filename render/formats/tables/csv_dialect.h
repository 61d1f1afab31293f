/* Text as a table: which delimiter it has, and where its header and its data are. */
#ifndef FORMATS_TABLES_CSV_DIALECT_H
#define FORMATS_TABLES_CSV_DIALECT_H

#include "formats/tables/csv_rows.h"

/* Of a Markdown page, the first table that holds data. */
Csv *csv_parse_text(Arena *arena, const Source *source);

/* Whether the start of the source reads as a table with data. */
bool csv_is_likely(const Source *source);

#endif
