/* What a difference of numbers is worth beside their noise: its p-value and its interval. */
#ifndef MODEL_DIFF_NOISE_H
#define MODEL_DIFF_NOISE_H

#include "model/diff.h"
#include "model/pooled.h"

/*
 * For a row whose sides are set: tests its own samples, unless --noise auto is going to take it
 * with the others. Each sample may be a run of its own.
 */
void delta_test_samples(Arena *arena, Delta *delta, const Pooled pooled[SIDE_COUNT], Noise noise,
                        bool are_runs);

/* Tests their rows together, and judges them again: --noise auto. */
void diffs_allow_for_noise(const Diffs *diffs);

#endif
