#include "model/history_gate.h"

#include "base/number.h"
#include "model/diff_load.h"
#include "model/past.h"
#include "stats/summary.h"
#include "stats/surprise.h"

#include <math.h>

enum {
    P_DIGITS = 6
};

/* A number that has a level to be judged by. */
typedef struct {
    Diff *diff;
    Delta *delta;
    const Trend *trend;
    double shift; /* from that level, as the trend is fitted */
} LevelRow;

typedef LIST(LevelRow) LevelRows;

static void add_rows(Arena *arena, LevelRows *rows, Diff *diff, const Past *past)
{
    LIST_EACH (delta, diff->deltas) {
        const Trend *trend = g_hash_table_lookup(past->trends, delta->old_value);
        const DeltaSide *side = &delta->sides[SIDE_NEW];
        const Measure value = trend && side->status == STATUS_MEASURED
                                  ? trend_scale(trend, side->value.value)
                                  : unmeasured();
        if (value.present) {
            const double level = trend_scale(trend, delta->sides[SIDE_OLD].value.value).value;
            LIST_PUSH(arena, *rows, (LevelRow){diff, delta, trend, value.value - level});
        }
    }
}

/* The rows whose trends may share their noise. */
typedef struct {
    Numbers shifts; /* sorted; only of those that do */
    Numbers deviations;
    Measure usual_deviation;
} RowPeers;

static const RowPeers *find_peers(Arena *arena, const LevelRows *rows)
{
    size_t count = 0;
    LIST_EACH (row, *rows) {
        count = MAX(count, row->trend->group + 1);
    }
    RowPeers *all = ARENA_ARRAY(arena, RowPeers, count);
    LIST_EACH (row, *rows) {
        const FittedSeries *series = &row->trend->series;
        RowPeers *peers = &all[row->trend->group];
        if (series->loading > 0) {
            LIST_PUSH(arena, peers->shifts, row->shift);
        }
        if (row->trend->is_log) {
            LIST_PUSH(arena, peers->deviations,
                      change_points_deviation(&series->fit, &series->values, 0));
        }
    }
    for (RowPeers *peers = all; peers < all + count; peers++) {
        numbers_sort(&peers->shifts);
        if (peers->deviations.count >= FEWEST_SHARING) {
            peers->usual_deviation = summary_of(arena, &peers->deviations).median;
        }
    }
    return all;
}

/* It may stand out as it is, or from the rest of its run. Looking twice doubles the chance. */
static double p_of(const LevelRow *row, const RowPeers *peers)
{
    const FittedSeries *series = &row->trend->series;
    const double p = surprise_p(&series->values, &series->fit, row->shift,
                                row->trend->is_log ? peers->usual_deviation : unmeasured());
    if (series->loading == 0 || peers->shifts.count < FEWEST_SHARING) {
        return p;
    }
    const double own =
        row->shift - series->loading * shared_noise_of_others(&peers->shifts, row->shift);
    const bool counts =
        own * row->shift > 0 && threshold_is_exceeded(row->delta->threshold, expm1(own));
    return 2 * (counts ? fmin(p, surprise_p(&series->own, &series->fit, own, unmeasured())) : p);
}

static void judge_numbers(Arena *arena, Comparison *comparison, const Past *past)
{
    LevelRows rows = {0};
    LIST_EACH (diff, comparison->diffs) {
        add_rows(arena, &rows, diff, past);
    }
    const RowPeers *peers = find_peers(arena, &rows);
    size_t tests = 0;
    LIST_EACH (row, rows) {
        tests += !row->trend->is_exact;
    }
    LIST_EACH (row, rows) {
        Delta *delta = row->delta;
        const double p = row->trend->is_exact
                             ? row->shift == 0
                             : p_of(row, &peers[row->trend->group]) * (double)tests;
        delta->p = measured(number_to_digits(fmin(p, 1), P_DIGITS));
        delta->test = TEST_OF_HISTORY;
        delta->low = delta->high = unmeasured();
        delta->logs = NULL;
        delta->sides[SIDE_OLD].runs = (uint32_t)row->trend->series.values.count;
        diff_judge_again(row->diff, delta);
    }
}

static void excuse_flaky_tests(Comparison *comparison)
{
    LIST_EACH (diff, comparison->diffs) {
        LIST_EACH (delta, diff->deltas) {
            if (delta->change == CHANGE_REGRESSED && delta->sides[SIDE_OLD].is_flaky) {
                delta->is_known_flaky = true;
                diff->counts[delta->change]--;
                delta->change = CHANGE_UNCHANGED;
                diff->counts[delta->change]++;
            }
        }
    }
}

static bool split(Arena *arena, const Dataset *dataset, const Strings *operands,
                  Reports sides[SIDE_COUNT], Diagnostics *diagnostics)
{
    const char *ends[SIDE_COUNT] = {operands->items[operands->count - 1], operands->items[0]};
    pairing_by_operands(arena, dataset, &STRINGS_OF(ends), sides);
    LIST_CLEAR(sides[SIDE_NEW]);
    GHashTable *old = arena_address_table(arena);
    LIST_EACH (report, sides[SIDE_OLD]) {
        g_hash_table_add(old, (Report *)*report);
    }
    LIST_EACH (report, dataset->reports) {
        if (!g_hash_table_contains(old, *report) && (*report)->runs_by != BY_SIDE) {
            LIST_PUSH(arena, sides[SIDE_NEW], *report);
        }
    }
    const bool has_both = sides[SIDE_OLD].count > 0 && sides[SIDE_NEW].count > 0;
    if (!has_both) {
        diagnostics_report(diagnostics, NULL, RULE_NOT_COMPARABLE,
                           "expected results both in the history and, apart from it, in NEW");
    }
    return has_both;
}

static bool check_one_commit(Arena *arena, const Reports *reports, Diagnostics *diagnostics)
{
    const Runs runs = dataset_runs(arena, &(Dataset){.reports = *reports}, run_is_of_history);
    const size_t count = commits_in_order(arena, runs, diagnostics_new(arena)).count;
    if (count > 1) {
        diagnostics_report(diagnostics, runs.items[0]->file, RULE_NOT_COMPARABLE,
                           "NEW is itself a history of %zu commits, but expected one run; "
                           "--recursive reads the folders in a folder as one",
                           count);
    }
    return count <= 1;
}

static bool check_past(const Past *past, const Reports sides[SIDE_COUNT], Diagnostics *diagnostics)
{
    const char *history = sides[SIDE_OLD].items[0]->source->name;
    if (past->levels + past->latest + past->statuses == 0) {
        diagnostics_report(diagnostics, sides[SIDE_NEW].items[0]->source->name, RULE_NOT_COMPARABLE,
                           "the history %s has none of this %s's tasks with the same metric and "
                           "subject; `render-table --kind trend` lists those that it has",
                           history, sides[SIDE_NEW].items[0]->kind);
        return false;
    }
    if (past->latest > 0) {
        diagnostics_report(diagnostics, history, RULE_HISTORY_SHORT,
                           "too little history for %zu of %zu values: with fewer than %d runs, or "
                           "just after a change of environment, the latest run is the old side",
                           past->latest, past->latest + past->levels, FEWEST_FOR_A_LEVEL);
    }
    return true;
}

const Comparison *history_gate_compare(Arena *arena, const Dataset *dataset,
                                       const Selection *selection, Diagnostics *diagnostics)
{
    Reports sides[SIDE_COUNT];
    if (!split(arena, dataset, &selection->criteria.operands, sides, diagnostics) ||
        !check_one_commit(arena, &sides[SIDE_NEW], diagnostics)) {
        return NULL;
    }
    const Timeline *timeline =
        timeline_build(arena, &sides[SIDE_OLD], &selection->period,
                       selection->criteria.timings ? FOLLOW_TEST_TIMES : FOLLOW_ALL, diagnostics);
    const Past past = timeline ? past_build(arena, timeline, &sides[SIDE_NEW]) : (Past){0};
    if (!timeline || !check_past(&past, sides, diagnostics)) {
        return NULL;
    }
    sides[SIDE_OLD] = past.twins;
    Comparison *comparison =
        comparison_of_sides(arena, sides, dataset->task_list, selection, diagnostics);
    if (comparison) {
        comparison->branch = timeline->branch.others.count > 0 ? timeline->branch.name : NULL;
        comparison->short_histories = past.latest;
        judge_numbers(arena, comparison, &past);
        diffs_allow_for_load(&comparison->diffs, &comparison->others);
        excuse_flaky_tests(comparison);
    }
    return comparison;
}
