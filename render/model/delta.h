/* One task, workload or number, before and after, and what to call the difference. */
#ifndef MODEL_DELTA_H
#define MODEL_DELTA_H

#include "model/dataset.h"
#include "stats/noise.h"

/* As summaries list them: the gravest first. */
typedef enum {
    CHANGE_REGRESSED,
    CHANGE_LOST,
    CHANGE_NEW_CAPABILITY,
    CHANGE_REPAIRED,
    CHANGE_IMPROVED,
    CHANGE_NEWLY_MEASURED,
    CHANGE_UNCHANGED,
    CHANGE_COUNT,
} Change;

typedef enum {
    SIDE_OLD,
    SIDE_NEW,
    SIDE_COUNT,
} Side;

/* Where a p-value comes from. */
typedef enum {
    TEST_OF_RANKS,        /* Mann-Whitney U */
    TEST_OF_SUMMARIES,    /* Welch's t, from stated deviations */
    TEST_OF_SUITE,        /* t, against the noise of all the rows, and adjusted for their number */
    TEST_OF_COMMON_SHIFT, /* t, of the median of all their ratios */
    TEST_OF_INTERVALS,    /* z, from the intervals that votes give, and adjusted */
} SignificanceTest;

/* Zeroed, it was not run. */
typedef struct {
    Status status;
    Measure value; /* a score, a median or a plain number */
    size_t runs;
    bool is_flaky;
    const char *message; /* may be NULL */
    TestPlace place;
} DeltaSide;

typedef struct {
    const char *id;
    const char *label;
    const char *category; /* may be NULL */
    const Metric *metric; /* NULL for scores */
    const char *group;    /* of a task that is attempted again: the first attempt's id */
    DeltaSide sides[SIDE_COUNT];
    /* It is a crash, or one of several tests of a name: a failure that comes or goes is a change.
     */
    bool counts_failures;
    Change change;
    Measure ratio; /* new to old; never of scores */
    Measure low;   /* the ratio's 95% interval, where its noise is known */
    Measure high;
    Measure p; /* where there are enough samples for the test */
    SignificanceTest test;
    const NoiseInput *logs;   /* NULL unless both sides' values have logarithms */
    bool is_noise;            /* beyond the threshold, but not significantly so */
    bool is_within_threshold; /* significant, but too small to count */
} Delta;

/* How numbers are judged. */
typedef struct {
    double share; /* of the old value */
    Direction better;
} Threshold;

/* `growth` is a share of the old value, and may be of either sign. */
bool threshold_is_exceeded(const Threshold *threshold, double growth);

/* "no_longer_measured" */
const char *change_id(Change change);

bool delta_is_new_failure(const Delta *delta);

/* Sets the change, from the statuses and the scores. */
void delta_judge_score(Delta *delta);

/* Sets the change, from the statuses, the values and `p`, and the ratio unless that is stated. */
void delta_judge_number(Delta *delta, const Threshold *threshold);

#endif
