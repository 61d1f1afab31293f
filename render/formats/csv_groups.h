/* Which rows of a table agree in some of its columns. */
#ifndef FORMATS_CSV_GROUPS_H
#define FORMATS_CSV_GROUPS_H

#include "formats/csv_columns.h"

typedef struct {
    uint32_t *firsts; /* for each row, the first of its group */
    size_t count;
} RowGroups;

/* `within` is the firsts of groups to divide further, or NULL. A NULL column is passed over. */
RowGroups csv_group_rows(const CsvTable *table, const uint32_t *within, const CsvColumns *columns);

#endif
