/*
 * How far the ratios of a suite of benchmarks can be trusted, judged from the whole suite.
 * docs/comparing.md states the method.
 */
#ifndef STATS_NOISE_H
#define STATS_NOISE_H

#include "stats/log_mean.h"

typedef struct {
    LogMean sides[2]; /* before and after, with each run as one sample; both exist */
    double sampling;  /* the variance that its samples give one run's value */
    bool is_sampled;  /* some run has more than one */
} NoiseInput;

typedef LIST(NoiseInput) NoiseInputs;

typedef struct {
    LIST(LogRatio) ratios; /* one for each input. Its variance is 0 if it is exact */
    double scatter;  /* the standard deviation of a typical ratio, beyond that of its samples */
    LogRatio median; /* of timings; zeroed if they are too few */
} SuiteNoise;

/* Timings always scatter between runs. Other numbers have only the noise that they show. */
SuiteNoise noise_estimate(Arena *arena, const NoiseInputs *inputs, bool are_timings);

#endif
