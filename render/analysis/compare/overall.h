/* Two sides' results on the tasks that both have, compared in pairs and judged as a whole. */
#ifndef ANALYSIS_COMPARE_OVERALL_H
#define ANALYSIS_COMPARE_OVERALL_H

#include "analysis/compare/pairing.h"
#include "base/names.h"
#include "model/selection.h"
#include "stats/interval.h"

typedef struct {
    PairedDifference difference; /* new less old */
    Change change;               /* regressed, improved or, unless it is significant, unchanged */
    Names tasks;                 /* the groups of those that were paired */
    const char *cluster;         /* what they were clustered by, or NULL */
} Overall;

/*
 * A task's attempts on one side count as their mean. `metric` is NULL for scores, and `task_list`
 * may be. NULL if the pairs are too few for a test.
 */
const Overall *overall_compare(Arena *arena, const Runs sides[SIDE_COUNT], const Metric *metric,
                               const Report *task_list, const Selection *selection);

#endif
