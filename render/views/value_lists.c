#include "views/value_lists.h"

#include "views/choices.h"
#include "views/interval_caption.h"
#include "views/tables.h"
#include "views/vote_caption.h"

/* A subject, or one task of it, whose values are being listed. */
typedef struct {
    ValueList *values;
    const char *subject;
    const char *task;
    const char *label;
} Owner;

/* `text` is NULL for what the owner should have, but was not measured. */
static void add(const Owner *owner, const char *name, const char *text)
{
    ValueList *values = owner->values;
    LIST_PUSH(values->context->arena, values->all,
              (NamedValue){{name, owner->subject, owner->task},
                           owner->label,
                           text ? text : PHRASE(values->context->wording, "perf.not_measured"),
                           values->view});
}

static void add_count(const Owner *owner, const char *name, size_t count)
{
    add(owner, name, number_count(owner->values->context->arena, count));
}

static void add_score(const Owner *owner, const char *name, Measure score, Status otherwise)
{
    const TextContext *context = owner->values->context;
    add(owner, name,
        score.present ? format_score(context, score, number_places(score.value))
                      : format_status(context, otherwise));
}

static const char *format_times(const TextContext *context, Measure ratio)
{
    if (!ratio.present) {
        return NULL;
    }
    return context->decimals.present
               ? arena_printf(context->arena, "%s×",
                              format_amount(context, QUANTITY_PLAIN, ratio.value))
               : number_ratio(context->arena, ratio.value);
}

/* A speedup is above 1 for what is better, whichever way that is. */
static void add_ratio(const Owner *owner, Measure ratio, Direction better)
{
    const Measure inverse =
        ratio.present && ratio.value > 0 ? measured(1 / ratio.value) : unmeasured();
    add(owner, "ratio", format_times(owner->values->context, ratio));
    add(owner, "speedup",
        format_times(owner->values->context, better == BETTER_LOWER ? inverse : ratio));
}

/* Where nothing was attempted, "0 failed" would read as good news. */
static void add_outcomes(const Owner *owner, const char *name, size_t count, const Tally *tally)
{
    const TextContext *context = owner->values->context;
    add(owner, name,
        tally_was_run(tally) ? number_count(context->arena, count)
                             : format_status(context, tally_status(tally)));
}

static void add_counts(const Owner *owner, const Tally *tally)
{
    const size_t passed = tally->counts[STATUS_PASS];
    add_outcomes(owner, "passed", passed, tally);
    add_outcomes(owner, "failed", tally->attempted - passed, tally);
    add_outcomes(owner, "flaky", tally->flaky, tally);
    for (Status status = STATUS_NOT_RUN; status < STATUS_MEASURED; status++) {
        if (status_is_attempted(status)) {
            add_outcomes(owner, status_id(status), tally->counts[status], tally);
        } else {
            add_count(owner, status_id(status), tally->counts[status]);
        }
    }
}

static void add_standing(ValueList *values, const Grid *grid, const Subject *subject)
{
    const Owner owner = {values, .subject = subject->label};
    const Tally *tally = &subject->tally;
    const Status idle = tally_absence(tally);
    add_score(&owner, "score", tally_score(tally), idle);
    add_score(&owner, "coverage", tally_coverage(tally), idle);
    add_count(&owner, "attempted", tally->attempted);
    add_count(&owner, "tasks", tally->rows);
    if (subject->run->pass_at.k == 0) {
        add_counts(&owner, tally);
    }
    if (grid->has_intervals) {
        add_score(&owner, "low", subject->interval.low, idle);
        add_score(&owner, "high", subject->interval.high, idle);
        add(&owner, "rank",
            tally_was_run(tally) ? format_ranks(values->context, subject->ranks)
                                 : format_status(values->context, idle));
    }
}

void values_of_scores(ValueList *values, const Figure *figure)
{
    const Grid *grid = figure->grid;
    LIST_EACH (subject, grid->subjects) {
        add_standing(values, grid, subject);
        for (size_t row = 0; row < grid->rows.count; row++) {
            const Task *task = grid->rows.items[row].task;
            const Owner owner = {values, subject->label, task->id, task_name(task)};
            const Outcome outcome = grid_outcome(grid, subject, row);
            add_score(&owner, "score", outcome.value, outcome.status);
            add(&owner, "status", format_status(values->context, outcome.status));
        }
    }
}

static void add_entry(ValueList *values, const Leaderboard *board, const Entry *entry)
{
    const TextContext *context = values->context;
    const Owner owner = {values, .subject = entry->name};
    const char *key = leaderboard_key(board);
    add(&owner, key, leaderboard_value(context, board, entry, 0).text);
    for (size_t i = 0; i < board->metrics.count; i++) {
        const char *id = board->metrics.items[i]->id;
        if (!text_equal(id, key)) {
            add(&owner, id, leaderboard_value(context, board, entry, i).text);
        }
    }
    if (!text_equal(board->metrics.items[0]->id, "rank")) {
        add(&owner, "rank",
            entry->values->present ? leaderboard_rank(context, entry).text
                                   : format_absence(context, entry->run));
    }
    if (entry->low.present) {
        add(&owner, "low", format_ranked(context, board, 0, entry->low.value));
        add(&owner, "high", format_ranked(context, board, 0, entry->high.value));
    }
    for (size_t i = 0; i < board->categories.count; i++) {
        add_score(&(Owner){values, entry->name,
                           .task = task_text(board->categories.items[i], TASK_CATEGORY)},
                  key, entry->parts ? entry->parts[i] : unmeasured(), STATUS_NOT_RUN);
    }
}

void values_of_ranking(ValueList *values, const Figure *figure)
{
    LIST_EACH (entry, figure->board->entries) {
        add_entry(values, figure->board, entry);
    }
}

void values_of_numbers(ValueList *values, const Figure *figure)
{
    const Grid *grid = figure->grid;
    LIST_EACH (subject, grid->subjects) {
        for (size_t i = 0; i < grid->rows.count; i++) {
            const GridRow *row = &grid->rows.items[i];
            const Outcome outcome = grid_outcome(grid, subject, i);
            if (row->metric) {
                add(&(Owner){values, subject->label, row->task->id, task_name(row->task)},
                    row->metric->id,
                    format_timed(values->context, row->metric, outcome.status, outcome.value));
            }
        }
    }
}

static void add_timing(const Owner *owner, const TimingPivot *pivot, const TimingCell *cell,
                       bool has_ratios)
{
    const TextContext *context = owner->values->context;
    for (size_t i = 0; i < pivot->metrics.count; i++) {
        const Metric *metric = pivot->metrics.items[i];
        const Pooled *pooled = &cell->metrics[i];
        const char *text =
            format_timed(context, metric, pooled_status(pooled), pooled->summary.median);
        if (!text_equal(metric->id, "median")) {
            add(owner, metric->id, text);
        }
        if (i == 0) {
            add(owner, "median", text);
        }
    }
    add_count(owner, "runs", cell->metrics->runs);
    if (has_ratios) {
        add_ratio(owner, cell->metrics->ratio, pivot->metrics.items[0]->better);
    }
}

void values_of_timings(ValueList *values, const Figure *figure)
{
    const TimingPivot *pivot = figure->timings;
    for (size_t i = 0; i < pivot->columns.count; i++) {
        const TimingColumn *column = &pivot->columns.items[i];
        const bool has_ratios = pivot->is_rebased || column->runs.items[0]->baseline;
        LIST_EACH (row, pivot->rows) {
            add_timing(&(Owner){values, column->label, row->id, row->label}, pivot, &row->cells[i],
                       has_ratios);
        }
    }
}

static void add_diff(ValueList *values, const Diff *diff)
{
    const TextContext *context = values->context;
    const Owner whole = {values, .subject = values->subject};
    const Delta *mean = format_mean(context, diff, 1);
    if (mean) {
        add_ratio(&whole, mean->ratio, diff->threshold.better);
    }
    LIST_EACH (delta, diff->deltas) {
        const Owner owner = {values, values->subject, delta->id, delta->label};
        add(&owner, "old", format_side_value(context, diff, delta, SIDE_OLD));
        add(&owner, "new", format_side_value(context, diff, delta, SIDE_NEW));
        add(&owner, "change", format_change(context, delta));
        if (diff->kind != DIFF_OF_SCORES) {
            add_ratio(&owner, delta->ratio, diff->threshold.better);
        }
    }
}

void values_of_comparison(ValueList *values, const Figure *figure)
{
    const Comparison *comparison = comparison_of_subject(values->context, figure->comparison,
                                                         values->subject, values->diagnostics);
    if (!comparison) {
        return;
    }
    Tally new_side = {0};
    LIST_EACH (diff, comparison->diffs) {
        if (diff_is_of_chosen_metrics(diff)) {
            add_diff(values, diff);
        }
        new_side.attempted += diff->tallies[SIDE_NEW].attempted;
    }
    const Owner owner = {values, .subject = values->subject};
    for (Change change = CHANGE_REGRESSED; change < CHANGE_COUNT; change++) {
        const size_t count = comparison_count(comparison, change);
        if (change == CHANGE_LOST) {
            add_count(&owner, change_id(change), count);
        } else {
            add_outcomes(&owner, change_id(change), count, &new_side);
        }
    }
}
