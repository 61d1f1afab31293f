/* Choosing among the things that a benchmark tool measured. */
#ifndef FORMATS_METRIC_H
#define FORMATS_METRIC_H

#include "formats/format.h"

typedef struct {
    const char *key; /* as the file and --metric spell it */
    Quantity quantity;
} Metric;

typedef LIST(Metric) Metrics;

/* One that the benchmark's author made up. It is better when higher if it reads as a rate. */
Metric metric_custom(const char *key);

/*
 * The one that --metric names or else the first, which also becomes the suite's quantity. NULL,
 * with a diagnostic, if there is no such metric. The count is at least 1.
 */
const Metric *metric_choose(const ReadContext *reading, const Metric *metrics, size_t count);

#endif
