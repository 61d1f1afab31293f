/* pass@k: each task's repeated attempts as one result. */
#ifndef ANALYSIS_SCORING_PASS_AT_H
#define ANALYSIS_SCORING_PASS_AT_H

#include "model/dataset.h"

/*
 * A run for each subject, whose judged runs are pooled. A task with fewer than `k` attempts is not
 * scored, with a warning. None, with an error, if that leaves no score at all.
 */
Runs pass_at_runs(Arena *arena, const Runs *runs, size_t k, Diagnostics *diagnostics);

#endif
