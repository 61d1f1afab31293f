/* One metric of one task, over all its repeats. A zeroed Pooled was not run. */
#ifndef ANALYSIS_SCORING_POOLED_H
#define ANALYSIS_SCORING_POOLED_H

#include "model/dataset.h"
#include "model/pivot.h"
#include "stats/summary.h"

typedef struct {
    LIST(const Value *) values; /* one for each repeat that has the number, as it was read */
    Numbers samples;
    Summary summary; /* set by pooled_finish */
    size_t runs;
    Measure low; /* of the samples that the reports left out */
    Measure high;
    Status failure; /* not_run if nothing went wrong */
    const char *message;
    Measure ratio;
} Pooled;

/* `unit`, unless NULL, is what the values are converted from. */
void pooled_add(Arena *arena, Pooled *pooled, const Result *result, const Metric *metric,
                const Unit *unit);

void pooled_finish(Arena *arena, Pooled *pooled);

/* Both of those, for all the results of a cell. */
Pooled pooled_of_cell(Arena *arena, const Cell *cell, const Metric *metric, const Unit *unit);

/* As data-status has it. */
Status pooled_status(const Pooled *pooled);

/* Absent after a failure: how long a command took to fail says nothing of its speed. */
Measure pooled_valid_median(const Pooled *pooled);

#endif
