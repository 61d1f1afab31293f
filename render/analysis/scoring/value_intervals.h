/* Intervals round plain numbers: a subject's own, or an aggregate of them. */
#ifndef ANALYSIS_SCORING_VALUE_INTERVALS_H
#define ANALYSIS_SCORING_VALUE_INTERVALS_H

#include "analysis/scoring/grid.h"

/* What the report states. `value` may be NULL. */
Interval value_stated_interval(const Value *value);

/* The same or else, if `may_compute`, what its samples give. */
Interval value_interval(Arena *arena, const Value *value, bool may_compute);

/*
 * Of an aggregate over rows in each of which the subject has a number. It comes from the errors
 * that those all state or else, if `may_compute`, from their spread.
 */
Interval aggregate_interval(Arena *arena, const Grid *grid, const Subject *subject,
                            const Indices *rows, Aggregate aggregate, bool may_compute);

#endif
