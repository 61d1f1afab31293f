#include "stats/log_mean.h"

#include "stats/summary.h"

#include <math.h>

enum {
    TRIMMED_PART = 5 /* one sample in so many is left out, at each end */
};

/* Of sorted logarithms. Those that are left out count towards the variance as their neighbours. */
static LogMean trimmed_mean(const Numbers *logs)
{
    const size_t cut = logs->count / TRIMMED_PART;
    const double count = (double)logs->count;
    const double kept = count - 2 * (double)cut;
    const double low = logs->items[cut];
    const double high = logs->items[logs->count - 1 - cut];
    if (!isfinite(low)) {
        return (LogMean){0};
    }
    /* Measured from `low`, equal samples have a variance of exactly 0. */
    double sum = 0;
    LIST_EACH (each, *logs) {
        sum += CLAMP(*each, low, high) - low;
    }
    double squares = 0;
    LIST_EACH (each, *logs) {
        squares += pow(CLAMP(*each, low, high) - low - sum / count, 2);
    }
    return (LogMean){low + (sum - (double)cut * (high - low)) / kept, count,
                     .variance = {kept > 1 ? count * squares / (kept * (kept - 1)) : 0, kept - 1}};
}

LogMean log_mean_of_samples(const Numbers *samples)
{
    Arena *scratch = arena_new();
    Numbers logs = {0};
    LIST_PLAN(scratch, logs, samples->count);
    LIST_EACH (sample, *samples) {
        LIST_PUSH(scratch, logs, *sample > 0 ? log(*sample) : -INFINITY);
    }
    numbers_sort(&logs);
    const LogMean mean = logs.count > 0 ? trimmed_mean(&logs) : (LogMean){0};
    arena_drop(scratch);
    return mean;
}

LogMean log_mean_of_summary(double median, double deviation, size_t count)
{
    const double variance = count > 1 ? log1p(pow(deviation / median, 2)) : 0;
    if (median <= 0 || count == 0 || !isfinite(variance)) {
        return (LogMean){0};
    }
    return (LogMean){log(median), (double)count,
                     .variance = {variance * MEDIAN_INEFFICIENCY, (double)count - 1}};
}

LogMean log_mean_pooled(const LogMeans *runs)
{
    LogMean all = {0};
    double squares = 0;
    LIST_EACH (run, *runs) {
        if (run->count == 0) {
            return *run;
        }
        const double distance = run->value - all.value;
        const double share = run->count / (all.count + run->count);
        squares += run->variance.value * (run->count - 1) + distance * distance * all.count * share;
        all.variance.freedom += run->variance.freedom + (all.count > 0);
        all.value += distance * share;
        all.count += run->count;
    }
    all.variance.value = all.count > 1 ? squares / (all.count - 1) : 0;
    return all;
}

LogMean log_mean_of_runs(const LogMeans *runs)
{
    Arena *scratch = arena_new();
    Numbers values = {0};
    LIST_EACH (run, *runs) {
        LIST_PUSH(scratch, values, run->count > 0 ? exp(run->value) : 0);
    }
    const LogMean mean = log_mean_of_samples(&values);
    arena_drop(scratch);
    return mean;
}

static Variance variance_of_mean(const LogMean *mean)
{
    return (Variance){mean->variance.value / mean->count, mean->variance.freedom};
}

LogRatio log_ratio_of(const LogMean *before, const LogMean *after)
{
    return (LogRatio){after->value - before->value,
                      variance_sum(variance_of_mean(before), variance_of_mean(after))};
}

double log_ratio_p(const LogRatio *ratio)
{
    return student_p(ratio->value / sqrt(ratio->variance.value), ratio->variance.freedom);
}

double log_ratio_margin(const LogRatio *ratio, double p)
{
    return student_critical(p, ratio->variance.freedom) * sqrt(ratio->variance.value);
}
