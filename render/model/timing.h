/* Workloads and how long they took, as a report gives them. Strings may be NULL unless noted. */
#ifndef MODEL_TIMING_H
#define MODEL_TIMING_H

#include "base/measure.h"
#include "model/environment.h"
#include "model/quantity.h"
#include "model/status.h"

typedef struct {
    const char *id; /* never NULL, and unique in its series */
    const char *description;
    Numbers samples; /* of the timing's quantity; none if it was not measured */
    /* Where the one sample is itself a median: of how many, and their range if it is stated. */
    size_t rounds;
    Measure low;
    Measure high;
    Status trouble;      /* fail, timeout or error; else not_run, which claims nothing */
    const char *message; /* "exit code 1" */
    const char *metric;
    Numbers metric_samples;
    Measure ratio; /* to the series' baseline */
} Workload;

typedef struct {
    const char *name; /* never NULL */
    const char *file; /* never NULL */
    Environment environment;
    const char *baseline; /* the series that the ratios refer to */
    bool pools;           /* a series of the same name and environment is a repeat of this one */
    LIST(Workload) workloads;
} Series;

typedef struct {
    LIST(Series) series; /* a baseline comes first */
    Quantity quantity;
    bool slowest_first; /* the report's own order means nothing, and the slowest are the news */
    const char *method;
    Measure bound; /* for a gate: no ratio may exceed it, and the ratios are paired ones */
} Timing;

typedef LIST(const Timing *) Timings;

/* True without a bound. */
bool timing_is_within_bound(const Timing *timing);

#endif
