/* What a difference of numbers is worth beside their noise: its p-value and its interval. */
#ifndef MODEL_DIFF_NOISE_H
#define MODEL_DIFF_NOISE_H

#include "model/diff.h"
#include "model/pooled.h"

/* For a row whose sides are set, from its own samples alone. */
void delta_test_samples(Arena *arena, Delta *delta, const Pooled pooled[SIDE_COUNT]);

/* The same diffs, with their rows tested together and judged again: --noise auto. */
Diffs diffs_allow_for_noise(Arena *arena, const Diffs *diffs);

#endif
