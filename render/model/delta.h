/* One task, workload or number, before and after, and what to call the difference. */
#ifndef MODEL_DELTA_H
#define MODEL_DELTA_H

#include "base/measure.h"
#include "model/metric.h"
#include "model/status.h"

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

/* Zeroed, it was not run. */
typedef struct {
    Status status;
    Measure value; /* a score, a median or a plain number */
    size_t runs;
} DeltaSide;

typedef struct {
    const char *id;
    const char *label;
    const char *category; /* may be NULL */
    const Metric *metric; /* NULL for scores */
    DeltaSide sides[SIDE_COUNT];
    Change change;
    Measure ratio;            /* new to old; never of scores */
    Measure p;                /* where there are enough samples for the test */
    bool is_noise;            /* beyond the threshold, but not significantly so */
    bool is_within_threshold; /* significant, but too small to count */
} Delta;

/* How numbers are judged. */
typedef struct {
    double share; /* of the old value */
    Direction better;
} Threshold;

/* "no_longer_measured" */
const char *change_id(Change change);

/* Sets the change, from the statuses and the scores. */
void delta_judge_score(Delta *delta);

/* Sets the change, from the statuses, the values and `p`, and the ratio unless that is stated. */
void delta_judge_number(Delta *delta, const Threshold *threshold);

#endif
