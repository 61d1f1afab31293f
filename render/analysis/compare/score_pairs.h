/* Which old result meets which new one, for tasks that pass or fail. */
#ifndef ANALYSIS_COMPARE_SCORE_PAIRS_H
#define ANALYSIS_COMPARE_SCORE_PAIRS_H

#include "analysis/compare/pairing.h"

typedef LIST(Delta) Deltas;

/*
 * Not yet judged. Tests that share a name are lined up by their outcomes, so that their order in
 * the files does not matter. `task_list` may be NULL.
 */
Deltas score_pairs_build(Arena *arena, const MatchedPair *pair, const Report *task_list);

#endif
