/* Whether two sets of results on the same tasks differ, judged from each task's difference. */
#ifndef STATS_PAIRED_H
#define STATS_PAIRED_H

#include "stats/interval.h"

typedef enum {
    PAIRED_MCNEMAR,
    PAIRED_STUDENT,
    PAIRED_SIGN, /* where the differences are all alike, so that t has no variance to go by */
} PairedTest;

/* Zeroed, there were no pairs. */
typedef struct {
    size_t count;
    size_t ups;
    size_t downs;
    double mean;
    Interval interval;
    Measure p; /* two-sided. Absent, as is the interval, if the pairs are too few */
    PairedTest test;
} PairedDifference;

/* Their weights are all 1. `step` is present if each side of each pair is 0 or that. */
PairedDifference paired_difference(const DataPoints *differences, Measure step);

/* "mcnemar", "student" or "sign" */
const char *paired_test_id(PairedTest test);

#endif
