/* Row after row of a long table says the same, so each cell is read and stored only once. */
#ifndef FORMATS_CSV_POOL_H
#define FORMATS_CSV_POOL_H

#include "formats/csv_rows.h"

typedef struct CsvPool CsvPool;

CsvPool *csv_pool_new(Arena *arena);

/* The row's cells, read, in the pool's arena. It borrows nothing from `text`. */
CsvRow csv_pool_add(CsvPool *pool, const TextRow *text);

#endif
