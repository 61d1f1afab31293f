/* 95% confidence intervals. docs/uncertainty.md states the methods. */
#ifndef STATS_INTERVAL_H
#define STATS_INTERVAL_H

#include "stats/interval_method.h"
#include "stats/summary.h"

typedef struct {
    IntervalMethod method;
    Measure error;   /* the standard error */
    size_t clusters; /* 0 if the points were taken as independent */
    double freedom;  /* of Student's t */
} IntervalBasis;

/* Zeroed, there is none. */
typedef struct {
    Measure low; /* both or neither */
    Measure high;
    IntervalBasis basis;
} Interval;

typedef struct {
    double value;
    double weight;       /* above 0 */
    const char *cluster; /* those of one name are not independent; NULL stands alone */
} DataPoint;

typedef LIST(DataPoint) DataPoints;

Interval interval_of_error(double estimate, double error);

/* Of a share from 0 to 1. `count` is above 0, and need not be whole. */
Interval interval_wilson(double share, double count);

/* Student's t, with a cluster-robust error, on the effective number of clusters. None with fewer
 * than two clusters. */
Interval interval_of_mean(const DataPoints *points);

/* Of a mean of scores from 0 to `full`: Wilson's if each is one of those two, and independent. */
Interval interval_of_score(const DataPoints *points, double full);

/* None with fewer than six samples. */
Interval interval_of_median(Arena *arena, const Numbers *samples);

/* Of what aggregate_of gives, which must exist. A median's takes no account of clusters. */
Interval interval_of_aggregate(Arena *arena, Aggregate aggregate, const DataPoints *points);

/* `factor` is above 0. */
Interval interval_scaled(Interval interval, double factor);

#endif
