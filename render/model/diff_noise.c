#include "model/diff_noise.h"

#include "base/number.h"
#include "stats/false_discovery.h"
#include "stats/mann_whitney.h"

#include <math.h>

/* So few that no libm's last bit shows, and pictures are the same everywhere. */
enum {
    DIGITS = 6
};

static Measure rounded(double value)
{
    return measured(number_to_digits(value, DIGITS));
}

static double ratio_of_medians(const Delta *delta)
{
    return ratio_of(delta->sides[SIDE_NEW].value, delta->sides[SIDE_OLD].value).value;
}

/* The estimate is of trimmed means, so the ratio of the medians may lie a little outside. */
static void set_interval(Delta *delta, const LogRatio *estimate)
{
    const double margin = log_ratio_margin(estimate, SIGNIFICANCE_LEVEL);
    const double ratio = ratio_of_medians(delta);
    const double low = fmin(rounded(exp(estimate->value - margin)).value, ratio);
    const double high = fmax(rounded(exp(estimate->value + margin)).value, ratio);
    const bool is_bounded = low > 0 && isfinite(high);
    delta->low = is_bounded ? measured(low) : unmeasured();
    delta->high = is_bounded ? measured(high) : unmeasured();
}

/* Evidence of a fall is none of a rise. `sign` is 1 for a rise, and -1 for a fall. */
static double p_of_change(const LogRatio *estimate, int sign)
{
    return COMPARE(estimate->value, 0) == sign ? log_ratio_p(estimate) : 1;
}

static int sign_of(const Delta *delta)
{
    return COMPARE(delta->sides[SIDE_NEW].value.value, delta->sides[SIDE_OLD].value.value);
}

static LogMean log_mean_of_value(const Value *value)
{
    if (value->samples.count > 0) {
        return log_mean_of_samples(&value->samples);
    }
    return log_mean_of_summary(value->estimate.value, value->deviation.value,
                               value->deviation.present ? MAX(value->count, 1) : 1);
}

void delta_test_samples(Arena *arena, Delta *delta, const Pooled pooled[SIDE_COUNT])
{
    const Numbers *before = &pooled[SIDE_OLD].samples;
    const Numbers *after = &pooled[SIDE_NEW].samples;
    if (mann_whitney_can_tell(before->count, after->count)) {
        delta->p = measured(mann_whitney_p(before, after));
    }
    NoiseInput by_run;
    LogMean all[SIDE_COUNT];
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        LogMeans runs = {0};
        LIST_PLAN(arena, runs, pooled[side].values.count);
        LIST_EACH (value, pooled[side].values) {
            LIST_PUSH(arena, runs, log_mean_of_value(*value));
        }
        by_run.sides[side] = log_mean_of_runs(&runs);
        all[side] = log_mean_pooled(&runs);
        if (all[side].count == 0) {
            return;
        }
    }
    NoiseInput *logs = ARENA_NEW(arena, NoiseInput);
    *logs = by_run;
    delta->logs = logs;
    const LogRatio estimate = log_ratio_of(&all[SIDE_OLD], &all[SIDE_NEW]);
    if (all[SIDE_OLD].count == 1 || all[SIDE_NEW].count == 1 || estimate.variance.value == 0) {
        return;
    }
    set_interval(delta, &estimate);
    /* Enough samples that the reports left out, but summed up. */
    if (!delta->p.present &&
        mann_whitney_can_tell((size_t)all[SIDE_OLD].count, (size_t)all[SIDE_NEW].count)) {
        delta->p = rounded(p_of_change(&estimate, sign_of(delta)));
        delta->test = TEST_OF_SUMMARIES;
    }
}

/* A row that shows noise, and so takes part. */
typedef struct {
    Diff *diff;
    Delta *delta;
    LogRatio estimate;
    double common_p; /* of the shift that its whole diff shares with it, or 1 */
} NoisyRow;

typedef LIST(NoisyRow) NoisyRows;

static ScatterKind scatter_kind(const Diff *diff)
{
    const char *name = diff_unit(diff) ? diff_unit(diff) : "";
    const Unit *unit = unit_named(name);
    const Metric *metric = diff->metrics.items[0];
    /* Only something per second has a unit that says that more is better. */
    const bool is_rate = text_has_suffix(name, "/s") ||
                         (metric->basis == KNOWN_BY_UNIT && metric->better == BETTER_HIGHER);
    if (metric_is_time(metric) || is_rate) {
        return SCATTER_EXPECTED;
    }
    const bool is_size = unit && text_equal(unit->base, UNIT_BYTES);
    return is_size || text_equal(name, "allocs/op") ? SCATTER_NONE : SCATTER_IF_SEEN;
}

static bool has_logs(const Delta *delta)
{
    return delta->logs && delta->ratio.present;
}

static void add_noisy_rows(Arena *arena, NoisyRows *rows, Diff *diff)
{
    NoiseInputs inputs = {0};
    LIST_EACH (delta, diff->deltas) {
        if (has_logs(delta)) {
            LIST_PUSH(arena, inputs, *delta->logs);
        }
    }
    if (inputs.count == 0) {
        return;
    }
    const SuiteNoise noise = noise_estimate(arena, &inputs, scatter_kind(diff));
    const double common = exp(noise.median.value);
    const bool has_shifted = threshold_is_exceeded(&diff->threshold, common - 1);
    const LogRatio *estimate = noise.ratios.items;
    LIST_EACH (delta, diff->deltas) {
        if (has_logs(delta) && estimate->variance.value > 0) {
            const double common_p = has_shifted ? p_of_change(&noise.median, sign_of(delta)) : 1;
            LIST_PUSH(arena, *rows, (NoisyRow){diff, delta, *estimate, common_p});
            diff->scatter = rounded(noise.scatter);
        }
        estimate += has_logs(delta);
    }
}

/* Each way is adjusted apart, or many real gains would lower the bar for a false regression. */
static void set_p_values(Arena *arena, const NoisyRows *rows, bool of_gains)
{
    Numbers p_values = {0};
    LIST_EACH (row, *rows) {
        const bool rises = (row->diff->threshold.better == BETTER_HIGHER) == of_gains;
        const int sign = rises ? 1 : -1;
        LIST_PUSH(arena, p_values,
                  sign_of(row->delta) == sign ? p_of_change(&row->estimate, sign) : 1);
    }
    false_discovery_adjust(&p_values);
    for (size_t i = 0; i < rows->count; i++) {
        Delta *delta = rows->items[i].delta;
        delta->p = rounded(fmin(delta->p.value, p_values.items[i]));
    }
}

static void judge_again(const NoisyRow *row, size_t noisy_diffs)
{
    Diff *diff = row->diff;
    Delta *delta = row->delta;
    const double common_p = row->common_p * (double)noisy_diffs;
    if (delta->p.value > SIGNIFICANCE_LEVEL && common_p <= SIGNIFICANCE_LEVEL &&
        threshold_is_exceeded(&diff->threshold, delta->ratio.value - 1)) {
        delta->p = rounded(common_p);
        delta->test = TEST_OF_COMMON_SHIFT;
    }
    set_interval(delta, &row->estimate);
    diff->counts[delta->change]--;
    delta_judge_number(delta, &diff->threshold);
    diff->counts[delta->change]++;
}

static Diffs copy_diffs(Arena *arena, const Diffs *diffs)
{
    Diffs copies = {0};
    LIST_EACH (diff, *diffs) {
        Diff copy = *diff;
        /* Scores have no noise, so stay as they are. */
        if (diff->kind != DIFF_OF_SCORES) {
            LIST_CLEAR(copy.deltas);
            LIST_PLAN(arena, copy.deltas, diff->deltas.count);
            LIST_EACH (delta, diff->deltas) {
                LIST_PUSH(arena, copy.deltas, *delta);
            }
        }
        LIST_PUSH(arena, copies, copy);
    }
    return copies;
}

Diffs diffs_allow_for_noise(Arena *arena, const Diffs *diffs)
{
    const Diffs judged = copy_diffs(arena, diffs);
    NoisyRows rows = {0};
    size_t noisy_diffs = 0;
    LIST_EACH (diff, judged) {
        add_noisy_rows(arena, &rows, diff);
        noisy_diffs += diff->scatter.present;
    }
    LIST_EACH (row, rows) {
        row->delta->p = measured(1);
        row->delta->test = TEST_OF_SUITE;
    }
    set_p_values(arena, &rows, false);
    set_p_values(arena, &rows, true);
    LIST_EACH (row, rows) {
        judge_again(row, noisy_diffs);
    }
    return judged;
}
