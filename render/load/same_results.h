/* The check that sanitizing has changed no status, value or hash. */
#ifndef LOAD_SAME_RESULTS_H
#define LOAD_SAME_RESULTS_H

#include "formats/read_options.h"
#include "load/batch.h"

typedef struct {
    const Batch *batch;
    const ReadOptions *options;
} BatchReading;

/*
 * Reads both, and reports each original whose copy says something else. The copies are in the same
 * order. An original that is no valid report has no results to keep. True if all are the same.
 */
bool same_results_check(const Loader *loader, BatchReading originals, BatchReading copies);

#endif
