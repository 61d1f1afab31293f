/* What a test's passes and failures over many commits say of it. */
#ifndef ANALYSIS_HISTORY_FLAKINESS_H
#define ANALYSIS_HISTORY_FLAKINESS_H

#include "analysis/history/timeline.h"

/* The gravest first. */
typedef enum {
    TEST_BROKEN,
    TEST_FLAKY,
    TEST_FAILED_ONCE, /* it may be flaky, or a commit may have been reverted */
    TEST_FIXED,
    TEST_ENDED, /* it failed at times, and is no longer run; the caller tells that */
    TEST_STABLE,
} TestCondition;

typedef struct {
    const Series *series;
    TestCondition condition;
    size_t runs;
    size_t failures; /* a pass on a retry is one too */
    size_t flips;    /* from passing to failing, or back */
    const SeriesPoint
        *since; /* the start of the failures or the passes that last, or its last run; else NULL */
} Flakiness;

/* Of a series of statuses, from the observation at `start`, which there is. */
Flakiness flakiness_of(const Series *series, size_t start);

/* "broken", "flaky", "failed_once", "fixed", "ended" or "steady" */
const char *condition_id(TestCondition condition);

#endif
