/* How much of a table is printed. */
#ifndef REPORT_PAGE_ROWS_H
#define REPORT_PAGE_ROWS_H

#include "report/report_document.h"

typedef struct {
    Table table;      /* without the columns that are hidden, or empty in these rows */
    const char *note; /* counts the rows that are left out; NULL if none is */
} PrintedRows;

PrintedRows page_rows_choose(const Block *block, bool all_rows);

#endif
