#include "stats/noise.h"

#include "stats/special.h"
#include "stats/summary.h"

#include <math.h>

enum {
    LEAST_FOR_SCATTER = 3,
    LEAST_FOR_UNEXPECTED_SCATTER = 10,
    MOST_FOR_SCATTER = 200, /* it looks at every pair */
};

/* What is assumed of timings, as a standard deviation, until enough of them say otherwise. */
static const double usual_scatter = 0.04;
static const double usual_scatter_unsampled = 0.07;
static const double usual_scatter_freedom = 4;

/* Ratios that lie further apart than this are taken to have changed. */
static const double most_scatter = 0.25;

static const double outlier_deviations = 3;

/* A quarter of a normal distribution lies within so many standard deviations of its mean. */
static const double quarter_width = 0.31863936396;

/* The degrees of freedom that each ratio adds to the quartile of their distances. */
static const double quartile_efficiency = 0.8;

typedef LIST(LogRatio) LogRatios;

static bool has_variance(const LogMean *mean)
{
    return mean->variance.freedom > 0;
}

/* By how much the logarithm of a variance falls short, on average. */
static double log_shortfall(double freedom)
{
    return log(freedom / 2) - digamma(freedom / 2);
}

/*
 * The variance that a side's benchmarks have in common, after Smyth's moderated t. The less their
 * own differ beyond chance, the more degrees of freedom it has.
 */
static Variance common_variance(Arena *arena, const NoiseInputs *inputs, size_t side)
{
    Numbers logs = {0};
    double sum = 0;
    double by_chance = 0;
    double freedom = 0;
    LIST_EACH (input, *inputs) {
        const Variance own = input->sides[side].variance;
        if (own.value > 0) {
            LIST_PUSH(arena, logs, log(own.value) + log_shortfall(own.freedom));
            sum += logs.items[logs.count - 1];
            by_chance += trigamma(own.freedom / 2);
            freedom += own.freedom;
        }
    }
    if (logs.count < 2) {
        return (Variance){0};
    }
    const double count = (double)logs.count;
    double excess = -by_chance / count;
    LIST_EACH (each, logs) {
        excess += pow(*each - sum / count, 2) / (count - 1);
    }
    /* 1 + 2 / excess is close to the freedom whose logarithm would vary by that much. */
    freedom = fmin(freedom * (count - 1) / count, excess > 0 ? 1 + 2 / excess : INFINITY);
    return (Variance){exp(sum / count - log_shortfall(freedom)), freedom};
}

static Variance weighted_mean(Variance left, Variance right)
{
    const double freedom = left.freedom + right.freedom;
    const double sum = left.value * left.freedom + right.value * right.freedom;
    return (Variance){freedom > 0 ? sum / freedom : 0, freedom};
}

/* A lone sample is taken to vary as the other side's do. */
static LogRatio moderated_ratio(NoiseInput input, const Variance common[2])
{
    LogMean *sides = input.sides;
    for (size_t side = 0; side < 2; side++) {
        /* A benchmark is unusual on both sides or on neither, so each gets half of the evidence. */
        const Variance half = {common[side].value, common[side].freedom / 2};
        sides[side].variance = weighted_mean(sides[side].variance, half);
    }
    for (size_t side = 0; side < 2; side++) {
        sides[side].variance = sides[has_variance(&sides[side]) ? side : !side].variance;
    }
    return log_ratio_of(&sides[0], &sides[1]);
}

static int compare_ratios(const LogRatio *left, const LogRatio *right)
{
    return left->value != right->value ? COMPARE(left->value, right->value)
                                       : COMPARE(left->variance.value, right->variance.value);
}

/*
 * The variance to add to each of the sorted ratios, so that a quarter of all pairs are as close as
 * a quarter should be. As with Rousseeuw and Croux's Qn, neither a shift of all of them nor a real
 * change in some of them does much to it.
 */
static double excess_variance(Arena *arena, const LogRatios *ratios)
{
    const size_t count = MIN(ratios->count, MOST_FOR_SCATTER);
    Numbers needed = {0};
    for (size_t i = 0; i < count; i++) {
        const LogRatio *left = &ratios->items[(2 * i + 1) * ratios->count / (2 * count)];
        for (size_t j = 0; j < i; j++) {
            const LogRatio *right = &ratios->items[(2 * j + 1) * ratios->count / (2 * count)];
            const double variance = pow((left->value - right->value) / quarter_width, 2);
            LIST_PUSH(arena, needed, (variance - left->variance.value - right->variance.value) / 2);
        }
    }
    numbers_sort(&needed);
    return needed.count > 0 ? fmax(needed.items[needed.count / 4], 0) : 0;
}

static Variance seen_scatter(Arena *arena, const LogRatios *ratios, double usual)
{
    /* A few ratios that lie far apart are more likely changes than noise. */
    const double count = (double)ratios->count;
    const double most = fmin(usual * sqrt(count), most_scatter);
    return (Variance){fmin(excess_variance(arena, ratios), most * most),
                      quartile_efficiency * (count - 1)};
}

static LogRatios without_outliers(Arena *arena, const LogRatios *sorted, Variance scatter)
{
    const double middle = sorted->items[sorted->count / 2].value;
    LogRatios kept = {0};
    LIST_EACH (ratio, *sorted) {
        const double deviation = sqrt(ratio->variance.value + scatter.value);
        if (fabs(ratio->value - middle) <= outlier_deviations * deviation) {
            LIST_PUSH(arena, kept, *ratio);
        }
    }
    return kept.count >= LEAST_FOR_SCATTER ? kept : *sorted;
}

static Variance scatter_of(Arena *arena, const LogRatios *sorted, ScatterKind kind)
{
    bool is_sampled = false;
    LIST_EACH (ratio, *sorted) {
        is_sampled |= ratio->variance.value > 0;
    }
    const double usual = is_sampled ? usual_scatter : usual_scatter_unsampled;
    const bool is_expected = kind == SCATTER_EXPECTED;
    const Variance assumed =
        is_expected ? (Variance){usual * usual, usual_scatter_freedom} : (Variance){0};
    if (kind == SCATTER_NONE ||
        sorted->count < (is_expected ? LEAST_FOR_SCATTER : LEAST_FOR_UNEXPECTED_SCATTER)) {
        return assumed;
    }
    const Variance rough = weighted_mean(assumed, seen_scatter(arena, sorted, usual));
    const LogRatios typical = without_outliers(arena, sorted, rough);
    return weighted_mean(assumed, seen_scatter(arena, &typical, usual));
}

/* How much a side's whole runs differ. That may hit all benchmarks alike, and not average out. */
static Variance variance_between_runs(Arena *arena, const NoiseInputs *inputs, size_t side)
{
    Numbers variances = {0};
    double freedom = 0;
    LIST_EACH (input, *inputs) {
        const LogMean *mean = &input->sides[side];
        if (mean->is_of_runs && has_variance(mean)) {
            LIST_PUSH(arena, variances, mean->variance.value / mean->count);
            freedom = fmax(freedom, mean->variance.freedom);
        }
    }
    return (Variance){summary_of(arena, &variances).median.value, freedom};
}

static LogRatio median_ratio(Arena *arena, const NoiseInputs *inputs, const SuiteNoise *noise)
{
    Numbers values = {0};
    Numbers variances = {0};
    double freedom = INFINITY;
    LIST_EACH (ratio, noise->ratios) {
        if (ratio->variance.value > 0) {
            LIST_PUSH(arena, values, ratio->value);
            LIST_PUSH(arena, variances, ratio->variance.value);
            freedom = fmin(freedom, ratio->variance.freedom);
        }
    }
    if (values.count < LEAST_FOR_SCATTER) {
        return (LogRatio){0};
    }
    const double typical = summary_of(arena, &variances).median.value;
    Variance variance = {typical * MEDIAN_INEFFICIENCY / (double)values.count, freedom};
    for (size_t side = 0; side < 2; side++) {
        variance = variance_sum(variance, variance_between_runs(arena, inputs, side));
    }
    return (LogRatio){summary_of(arena, &values).median.value, variance};
}

/* Equal timings only show a coarse clock. Anything else that repeats exactly has no noise. */
static bool is_exact(const NoiseInput *input, ScatterKind kind)
{
    const LogMean *sides = input->sides;
    return kind != SCATTER_EXPECTED && (has_variance(&sides[0]) || has_variance(&sides[1])) &&
           sides[0].variance.value == 0 && sides[1].variance.value == 0;
}

SuiteNoise noise_estimate(Arena *arena, const NoiseInputs *inputs, ScatterKind kind)
{
    Arena *scratch = arena_new();
    const Variance common[] = {common_variance(scratch, inputs, 0),
                               common_variance(scratch, inputs, 1)};
    LogRatios sorted = {0};
    LIST_EACH (input, *inputs) {
        if (!is_exact(input, kind)) {
            LIST_PUSH(scratch, sorted, moderated_ratio(*input, common));
        }
    }
    LIST_SORT(sorted, compare_ratios);
    const Variance scatter = scatter_of(scratch, &sorted, kind);

    SuiteNoise noise = {.scatter = sqrt(scatter.value)};
    LIST_EACH (input, *inputs) {
        LogRatio ratio = moderated_ratio(*input, common);
        ratio.variance =
            is_exact(input, kind) ? (Variance){0} : variance_sum(ratio.variance, scatter);
        LIST_PUSH(arena, noise.ratios, ratio);
    }
    noise.median = median_ratio(scratch, inputs, &noise);
    arena_drop(scratch);
    return noise;
}
