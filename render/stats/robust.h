/* The centre and the spread of numbers among which a few may be wild. */
#ifndef STATS_ROBUST_H
#define STATS_ROBUST_H

#include "base/list.h"

/* Beyond this many standard deviations, a residual counts no more than one that is just there. */
#define OUTLIER_DEVIATIONS 3.0

/* `count` zeros. */
Numbers numbers_new(Arena *arena, size_t count);

/* Of the values from `start` up to `end`, of which there is at least one. In linear time. */
double robust_median(const Numbers *values, size_t start, size_t end);

/* The standard deviation round 0, with outliers capped. 0 if there are no residuals. */
double robust_deviation(const Numbers *residuals);

/* The same of the differences between two arrays. */
double robust_distance(const double *left, const double *right, size_t count);

/* The same of the differences between neighbours, which a step hardly touches. */
double robust_jitter(const Numbers *values);

#endif
