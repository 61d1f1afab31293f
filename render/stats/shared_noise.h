/* The part of their noise that series share, because one machine measured them in one run. */
#ifndef STATS_SHARED_NOISE_H
#define STATS_SHARED_NOISE_H

#include "stats/change_points.h"

enum {
    FEWEST_SHARING = 4 /* series in a run; with fewer, one that is odd would sway the rest */
};

typedef struct {
    const size_t *runs; /* for each value, rising */
    Numbers values;
    Numbers own;    /* the values less the shared noise; at first, the values */
    double loading; /* how much of the shared noise it takes */
    LevelFit fit;   /* of `own` */
} FittedSeries;

typedef LIST(FittedSeries *) FittedGroup;

/*
 * Takes the shared noise out of each series that is much steadier without it, and fits that again.
 * A step that they all take is no noise, and stays. Every run is below `run_count`.
 */
void shared_noise_remove(Arena *arena, const FittedGroup *group, size_t run_count, double least);

/* The median of a run's sorted residuals but `own`, which is one of them. 0 if they are too few. */
double shared_noise_of_others(const Numbers *sorted, double own);

#endif
