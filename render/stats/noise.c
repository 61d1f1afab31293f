#include "stats/noise.h"

#include "stats/robust.h"
#include "stats/summary.h"

#include <math.h>

enum {
    FEWEST_FOR_A_SUITE = 3,
    /* Real runs have tails as heavy as those of Student's t with so few degrees of freedom. */
    ASSUMED_FREEDOM = 4,
};

/* The standard deviation that is assumed of the ratio of two runs. */
static const double assumed_scatter = 0.06;
static const double assumed_scatter_unsampled = 0.11;
/* Ratios that lie further apart than this are taken to have changed. */
static const double most_spread = 0.15;
/* The same of a few, times the root of their number. */
static const double most_spread_of_few = 0.04;
/* Of a normal distribution, in median absolute deviations. */
static const double standard_deviation = 1.4826;

/* What the other benchmarks say of the variance of one run. */
typedef struct {
    double by_ratios;
    double by_repeats;
} SuiteVariance;

static double median_of(const Numbers *values)
{
    return values->count > 0 ? robust_median(values, 0, values->count) : 0;
}

static double log_ratio(const NoiseInput *input)
{
    return input->sides[1].value - input->sides[0].value;
}

static Variance pooled(Variance left, Variance right)
{
    const double freedom = left.freedom + right.freedom;
    const double squares = left.value * left.freedom + right.value * right.freedom;
    return (Variance){freedom > 0 ? squares / freedom : 0, freedom};
}

static Variance between_runs(const NoiseInput *input)
{
    return pooled(input->sides[0].variance, input->sides[1].variance);
}

/* Neither a shift of all the ratios nor a real change in some of them does much to it. */
static double spread_of(Arena *arena, const Numbers *ratios)
{
    const double middle = median_of(ratios);
    Numbers distances = {0};
    LIST_EACH (ratio, *ratios) {
        LIST_PUSH(arena, distances, fabs(*ratio - middle));
    }
    return fmin(standard_deviation * median_of(&distances),
                fmin(most_spread, most_spread_of_few * sqrt((double)ratios->count)));
}

static SuiteVariance suite_variance(Arena *arena, const NoiseInputs *inputs, const Numbers *ratios)
{
    Numbers variances = {0};
    LIST_EACH (input, *inputs) {
        if (between_runs(input).freedom > 0) {
            LIST_PUSH(arena, variances, between_runs(input).value);
        }
    }
    const double spread = ratios->count >= FEWEST_FOR_A_SUITE ? spread_of(arena, ratios) : 0;
    return (SuiteVariance){spread * spread / 2, median_of(&variances)};
}

/* It fades as both sides get more runs. */
static double assumed_variance(const NoiseInput *input)
{
    const double scatter = input->is_sampled ? assumed_scatter : assumed_scatter_unsampled;
    return scatter * scatter / 2 / fmin(input->sides[0].count, input->sides[1].count);
}

/* Smyth's moderated t: what is `expected` of one run counts as a few more runs. */
static Variance variance_of_ratio(const NoiseInput *input, double expected)
{
    const Variance of_run = pooled(between_runs(input), (Variance){expected, ASSUMED_FREEDOM});
    const double counts[] = {input->sides[0].count, input->sides[1].count};
    /* However well the one side is known, a lone run on the other may be a wild one. */
    const bool has_lone_run = counts[0] == 1 || counts[1] == 1;
    return (Variance){of_run.value * (1 / counts[0] + 1 / counts[1]),
                      has_lone_run ? ASSUMED_FREEDOM : of_run.freedom};
}

static SuiteNoise estimate_timings(Arena *arena, const NoiseInputs *inputs)
{
    Arena *scratch = arena_new();
    Numbers ratios = {0};
    LIST_EACH (input, *inputs) {
        LIST_PUSH(scratch, ratios, log_ratio(input));
    }
    const SuiteVariance suite = suite_variance(scratch, inputs, &ratios);
    SuiteNoise noise = {0};
    Numbers scatters = {0};
    Numbers shared = {0}; /* what may hit all of a run's benchmarks alike, and not average out */
    double freedom = INFINITY;
    LIST_EACH (input, *inputs) {
        const double assumed = assumed_variance(input);
        const double scatter =
            assumed + (between_runs(input).freedom > 0 ? suite.by_repeats : suite.by_ratios);
        const Variance variance = variance_of_ratio(input, scatter + input->sampling);
        LIST_PUSH(arena, noise.ratios, (LogRatio){log_ratio(input), variance});
        LIST_PUSH(scratch, scatters, variance_of_ratio(input, scatter).value);
        const double of_median = suite.by_ratios * MEDIAN_INEFFICIENCY / (double)inputs->count;
        LIST_PUSH(scratch, shared,
                  variance_of_ratio(input, assumed + suite.by_repeats + of_median).value);
        freedom = fmin(freedom, variance.freedom);
    }
    noise.scatter = sqrt(median_of(&scatters));
    if (inputs->count >= FEWEST_FOR_A_SUITE) {
        noise.median = (LogRatio){median_of(&ratios), {median_of(&shared), freedom}};
    }
    arena_drop(scratch);
    return noise;
}

SuiteNoise noise_estimate(Arena *arena, const NoiseInputs *inputs, bool are_timings)
{
    if (are_timings) {
        return estimate_timings(arena, inputs);
    }
    SuiteNoise noise = {0};
    LIST_EACH (input, *inputs) {
        const double seen = fmax(input->sampling, between_runs(input).value);
        LIST_PUSH(arena, noise.ratios,
                  (LogRatio){log_ratio(input), variance_of_ratio(input, seen)});
    }
    return noise;
}
