/* A comparison that is already made, as a gate reports it. */
#ifndef OUTPUT_TABLE_COMPARE_H
#define OUTPUT_TABLE_COMPARE_H

#include "model/comparison.h"
#include "output/table.h"

/* Every timing, but only the other rows that changed. */
const Table *table_of_changes(const TextContext *voice, const Comparison *comparison);

#endif
