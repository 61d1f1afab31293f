/* Workloads and how long they took, as a report gives them. Strings may be NULL unless noted. */
#ifndef MODEL_TIMING_H
#define MODEL_TIMING_H

#include "model/environment.h"
#include "model/measure.h"

typedef struct {
    const char *id; /* never NULL, and unique in its series */
    const char *description;
    Numbers samples; /* in seconds; none if it was not measured */
    size_t rounds;   /* where the one sample is itself a median: of how many */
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
    const char *method;
    Measure bound; /* for a gate: no ratio may exceed it, and the ratios are paired ones */
} Timing;

typedef LIST(const Timing *) Timings;

/* True without a bound. */
bool timing_is_within_bound(const Timing *timing);

#endif
