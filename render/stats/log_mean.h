/* The typical value of a measurement on a log scale, where a ratio is a difference. */
#ifndef STATS_LOG_MEAN_H
#define STATS_LOG_MEAN_H

#include "base/list.h"
#include "stats/student.h"

/* Zeroed, there is none: the values have no logarithms. */
typedef struct {
    double value;
    double count;      /* of the samples */
    Variance variance; /* of `value`, times the count, so that it does not depend on that */
} LogMean;

typedef LIST(LogMean) LogMeans;

/* Leaves out the lowest and the highest fifth, and has Yuen's variance. */
LogMean log_mean_of_samples(const Numbers *samples);

/* From a median, with the standard deviation and the count of the samples behind it. */
LogMean log_mean_of_summary(double median, double deviation, size_t count);

/* Of several runs, as if all their samples had come from one. */
LogMean log_mean_pooled(const LogMeans *runs);

/* Of several runs, each as one sample: the samples of one run share its luck. */
LogMean log_mean_of_runs(const LogMeans *runs);

/* The logarithm of a ratio. Zeroed, nothing is known of it. */
typedef struct {
    double value;
    Variance variance;
} LogRatio;

LogRatio log_ratio_of(const LogMean *before, const LogMean *after);

/* These two need a variance above 0. The p-value is two-sided, against a ratio of 1. */
double log_ratio_p(const LogRatio *ratio);

/* How far to each side the interval reaches that misses the truth with chance `p`. */
double log_ratio_margin(const LogRatio *ratio, double p);

#endif
