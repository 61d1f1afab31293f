#include "views/gate.h"

#include "model/diff_noise.h"

#include <math.h>

/* Noise that can explain a ratio this bad, or that scatters so, can hide what matters. */
static const double suspect_ratio = 1.5;
static const double suspect_scatter = DEFAULT_THRESHOLD;

static void complain(const TextContext *context, const Diff *diff, const Delta *delta,
                     const char *sides, Diagnostics *diagnostics)
{
    const bool is_lost = delta->change == CHANGE_LOST;
    const Rule rule = is_lost ? RULE_MEASUREMENT_LOST : RULE_REGRESSED;
    if (!diagnostics_overflow(diagnostics, rule)) {
        diagnostics_report(
            diagnostics, diff->file, rule,
            is_lost ? "\"%s\" is no longer measured (%s): %s; --allow-missing accepts that"
                    : "\"%s\" regressed (%s): %s",
            format_name(context, delta->id), sides, format_delta(context, diff, delta));
    }
}

/* A task that is lost, a crash and a new failure have no pair, so each still counts by itself. */
static bool is_judged_alone(const Comparison *comparison, const Diff *diff, const Delta *delta)
{
    return !comparison->selection.criteria.overall || !diff_overall_covers(diff, delta);
}

static void check_overall(const TextContext *context, const Comparison *comparison,
                          const Diff *diff, const char *sides, Diagnostics *diagnostics)
{
    if (comparison->selection.criteria.overall && diff->overall &&
        diff->overall->change == CHANGE_REGRESSED) {
        diagnostics_report(diagnostics, diff->file, RULE_REGRESSED,
                           "the results as a whole regressed (%s). %s", sides,
                           format_overall(context, diff));
    }
}

static void warn_of_guesses(const TextContext *context, const Comparison *comparison,
                            Diagnostics *diagnostics)
{
    GHashTable *told = arena_table(context->arena);
    LIST_EACH (diff, comparison->diffs) {
        LIST_EACH (each, diff->metrics) {
            const Metric *metric = *each;
            if (metric->basis == KNOWN_BY_GUESS && g_hash_table_add(told, (char *)metric->id)) {
                const char *id = format_name(context, metric->id);
                diagnostics_report(diagnostics, diff->file, RULE_DIRECTION_GUESSED,
                                   "nothing says which way \"%s\" is better, so %s is taken to be; "
                                   "settle it with --better '%s=lower' or '%s=higher'",
                                   id, direction_id(metric->better), id, id);
            }
        }
    }
}

/* What has failed the gate already needs no second word. */
static void warn_of_other_metrics(const TextContext *context, const Comparison *comparison,
                                  GHashTable *failed, Diagnostics *diagnostics)
{
    const Diffs others = comparison_other_metrics(context->arena, comparison);
    LIST_EACH (diff, others) {
        LIST_EACH (delta, diff->deltas) {
            if (delta->change == CHANGE_REGRESSED && !g_hash_table_contains(failed, delta->id) &&
                !diagnostics_overflow(diagnostics, RULE_UNGATED_METRIC)) {
                const char *id = format_name(context, delta->metric->id);
                diagnostics_report(diagnostics, diff->file, RULE_UNGATED_METRIC,
                                   "\"%s\" got worse in %s, which is not gated: %s; --metric all "
                                   "gates every metric",
                                   format_name(context, delta->id), id,
                                   format_delta(context, diff, delta));
            }
        }
    }
}

static void warn_of_likely_noise(const TextContext *context, const Comparison *comparison,
                                 Diagnostics *diagnostics)
{
    const size_t regressed = comparison_count(comparison, CHANGE_REGRESSED);
    if (regressed == 0 || comparison->selection.criteria.noise == NOISE_AUTO) {
        return;
    }
    const Diffs judged = diffs_allow_for_noise(context->arena, &comparison->diffs);
    size_t passed = 0;
    for (size_t i = 0; i < judged.count; i++) {
        const Diff *diff = &comparison->diffs.items[i];
        for (size_t row = 0; row < diff->deltas.count; row++) {
            passed += diff->deltas.items[row].change == CHANGE_REGRESSED &&
                      is_judged_alone(comparison, diff, &diff->deltas.items[row]) &&
                      judged.items[i].deltas.items[row].change != CHANGE_REGRESSED;
        }
    }
    if (passed > 0) {
        Arena *arena = context->arena;
        const char *which =
            regressed == 1 ? "this regression"
            : passed == regressed
                ? arena_printf(arena, "all %zu regressions", regressed)
                : arena_printf(arena, "%zu of the %zu regressions", passed, regressed);
        diagnostics_report(diagnostics, NULL, RULE_LIKELY_NOISE,
                           "--noise auto would pass %s: it allows for the number of benchmarks, "
                           "and for the scatter between runs",
                           which);
    }
}

static void warn_of_flaky_tests(const TextContext *context, const Diff *diff,
                                Diagnostics *diagnostics)
{
    LIST_EACH (delta, diff->deltas) {
        if (delta->is_known_flaky && !diagnostics_overflow(diagnostics, RULE_KNOWN_FLAKY)) {
            diagnostics_report(diagnostics, diff->file, RULE_KNOWN_FLAKY,
                               "\"%s\" does not pass, but its history shows it to be flaky, so it "
                               "is no regression; --strict fails on it",
                               format_name(context, delta->id));
        }
    }
}

/* Names the worst row that a t-test let through: unlike ranks, it can be swayed by one outlier. */
static void warn_of_much_noise(const TextContext *context, const Diff *diff,
                               Diagnostics *diagnostics)
{
    const Delta *worst = NULL;
    double worst_ratio = diff->scatter.value > suspect_scatter ? 1 : suspect_ratio;
    LIST_EACH (delta, diff->deltas) {
        const double ratio =
            pow(delta->ratio.value, diff->threshold.better == BETTER_LOWER ? 1 : -1);
        if (delta->is_noise && delta->test != TEST_OF_RANKS && delta->test != TEST_OF_INTERVALS &&
            ratio > worst_ratio) {
            worst = delta;
            worst_ratio = ratio;
        }
    }
    if (worst) {
        diagnostics_report(diagnostics, diff->file, RULE_TOO_NOISY,
                           "\"%s\" passes only because the noise is so large: %s; more samples, or "
                           "several runs on each side, would tell",
                           format_name(context, worst->id), format_delta(context, diff, worst));
    }
}

void gate_check(const TextContext *context, const Comparison *comparison, bool allow_missing,
                Diagnostics *diagnostics)
{
    size_t attempts = 0;
    GHashTable *failed = arena_table(context->arena);
    LIST_EACH (diff, comparison->diffs) {
        const bool names_metric =
            comparison->has_several_metrics && diff->metrics.count > 0 && !diff->is_wide;
        const char *parts[] = {format_pair(context, diff->pair),
                               names_metric ? format_diff_metrics(context, diff) : NULL};
        const char *sides = strings_join(context->arena, &STRINGS_OF(parts), ", ");
        attempts += diff->tallies[SIDE_OLD].attempted + diff->tallies[SIDE_NEW].attempted;
        check_overall(context, comparison, diff, sides, diagnostics);
        LIST_EACH (delta, diff->deltas) {
            if (!is_judged_alone(comparison, diff, delta)) {
                continue;
            }
            if (delta->change == CHANGE_REGRESSED ||
                (delta->change == CHANGE_LOST && !allow_missing)) {
                complain(context, diff, delta, sides, diagnostics);
                g_hash_table_add(failed, (char *)delta->id);
            } else if (delta_is_new_failure(delta) &&
                       !diagnostics_overflow(diagnostics, RULE_NEW_FAILURE)) {
                diagnostics_report(diagnostics, diff->file, RULE_NEW_FAILURE,
                                   "\"%s\" is new and does not pass (%s): %s; --fail-on-new makes "
                                   "that a regression",
                                   format_name(context, delta->id), sides,
                                   format_delta(context, diff, delta));
            }
        }
        warn_of_flaky_tests(context, diff, diagnostics);
        warn_of_much_noise(context, diff, diagnostics);
    }
    warn_of_likely_noise(context, comparison, diagnostics);
    warn_of_guesses(context, comparison, diagnostics);
    warn_of_other_metrics(context, comparison, failed, diagnostics);
    if (attempts == 0) {
        diagnostics_report(diagnostics, NULL, RULE_NOT_COMPARABLE,
                           "neither side measured anything%s, so there is nothing to check",
                           comparison->selection.filter ? " that --filter matches" : "");
    }
}
