/* Taking a report out of the arena that it was read in. */
#ifndef LOAD_REPORT_COPY_H
#define LOAD_REPORT_COPY_H

#include "model/dataset.h"

/*
 * It borrows nothing but its source and its tasks. Its lists have no room to spare, its estimates
 * are the medians of their samples, and its strings are those of `interned`, a set that it adds to.
 */
Report *report_copy(Arena *arena, GHashTable *interned, const Report *report);

#endif
