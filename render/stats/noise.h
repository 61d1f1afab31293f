/*
 * How far the ratios of a suite of benchmarks can be trusted, judged from the whole suite.
 * docs/comparing.md states the method.
 */
#ifndef STATS_NOISE_H
#define STATS_NOISE_H

#include "stats/log_mean.h"

/* What to believe of the scatter between runs, which the samples of one run cannot show. */
typedef enum {
    SCATTER_NONE,     /* sizes and allocations repeat */
    SCATTER_IF_SEEN,  /* only enough ratios can show that there is any */
    SCATTER_EXPECTED, /* timings always have some */
} ScatterKind;

typedef struct {
    LogMean sides[2]; /* before and after; both exist */
} NoiseInput;

typedef LIST(NoiseInput) NoiseInputs;

typedef struct {
    LIST(LogRatio) ratios; /* one for each input. Its variance is 0 if it shows no noise */
    double scatter;        /* the standard deviation that each has beyond that of its samples */
    LogRatio median;       /* of those with noise; zeroed if they are too few */
} SuiteNoise;

SuiteNoise noise_estimate(Arena *arena, const NoiseInputs *inputs, ScatterKind kind);

#endif
