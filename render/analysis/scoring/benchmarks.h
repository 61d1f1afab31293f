/* Which reports are of one benchmark: those that have a task in common, directly or through others.
 */
#ifndef ANALYSIS_SCORING_BENCHMARKS_H
#define ANALYSIS_SCORING_BENCHMARKS_H

#include "base/names.h"
#include "model/dataset.h"

typedef LIST(Reports) Benchmarks;

/* In the order of their first reports. The tasks of a task list, `listed`, count as one. */
Benchmarks benchmarks_find(Arena *arena, const Reports *reports, const Names *listed);

/* Whether it has results of a task that is listed. */
bool report_is_listed(const Report *report, const Names *listed);

#endif
