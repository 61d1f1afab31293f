#include "model/timing_pivot.h"

#include "base/files.h"
#include "base/names.h"
#include "model/baseline.h"
#include "model/parameters.h"
#include "model/unique_labels.h"

#include <math.h>
#include <string.h>

bool run_suits_timings(const Run *run)
{
    return (run->kind == RUN_BENCHMARKS || run_is_timed_by_tests(run) || run->kind == RUN_TABLE) &&
           !run_is_of_history(run);
}

typedef struct {
    const Report *report;
    const char *key;
} KeyedReport;

static int compare_keys(const KeyedReport *left, const KeyedReport *right)
{
    return text_compare(left->key, right->key);
}

/* By series, environment and workloads: a file's name comes last, being no part of the data. */
static const char *sorting_key(Arena *arena, const Report *report)
{
    const Runs runs =
        dataset_runs(arena, &(Dataset){.reports = {&report, 1, 1}}, run_suits_timings);
    GString *key = arena_string(arena);
    LIST_EACH (run, runs) {
        g_string_append_printf(key, "%s\n%s\n", (*run)->subject,
                               environment_describe(arena, &(*run)->environment));
        LIST_EACH (result, (*run)->results) {
            g_string_append_c(g_string_append(key, result->task->id), '\n');
        }
    }
    LIST_EACH (run, runs) {
        g_string_append(key, (*run)->file);
    }
    return key->str;
}

static Runs order_runs(Arena *arena, TimingPivot *pivot, const Dataset *dataset)
{
    LIST(KeyedReport) keyed = {0};
    const bool is_given = pivot->selection.order == ORDER_GIVEN || dataset->reports.count == 1;
    LIST_EACH (report, dataset->reports) {
        if (report_has(*report, run_suits_timings)) {
            LIST_PUSH(arena, keyed,
                      (KeyedReport){*report, is_given ? "" : sorting_key(arena, *report)});
        }
    }
    LIST_SORT(keyed, compare_keys);
    LIST_EACH (each, keyed) {
        LIST_PUSH(arena, pivot->reports, each->report);
    }
    return dataset_runs(arena, &(Dataset){.reports = pivot->reports}, run_suits_timings);
}

/* Runs that state one subject and one environment are repeats. A wide table is one series. */
static void add_columns(Arena *arena, TimingPivot *pivot, const Runs *runs)
{
    Names keys = names_new(arena);
    LIST_EACH (each, *runs) {
        const Run *run = *each;
        const bool has_subject_rows = report_has_metric_tasks(run->report);
        const bool may_repeat = run->kind == RUN_BENCHMARKS && !run->is_named_after_file &&
                                run->report->runs_by != BY_SIDE;
        const char *key = has_subject_rows ? arena_printf(arena, "%p", (const void *)run->report)
                          : may_repeat
                              ? arena_printf(arena, "%s\n%s", run->subject,
                                             environment_describe(arena, &run->environment))
                              : arena_printf(arena, "%zu", pivot->columns.count);
        const size_t column = names_add(&keys, key);
        if (column == pivot->columns.count) {
            const char *label = run->report->label;
            const char *name = !has_subject_rows ? run->subject
                               : label           ? label
                                                 : files_label(arena, run->file);
            LIST_PUSH(arena, pivot->columns, (TimingColumn){.name = name});
        }
        LIST_PUSH(arena, pivot->columns.items[column].runs, run);
    }
}

static size_t variation_length(const Variation *variation)
{
    size_t longest = 0;
    LIST_EACH (value, variation->values) {
        longest = MAX(longest, strlen(*value));
    }
    return strlen(variation->name) + longest;
}

static int compare_brevity(const Variation *left, const Variation *right)
{
    return COMPARE(variation_length(left), variation_length(right));
}

static void label_columns(Arena *arena, TimingPivot *pivot)
{
    Environments environments = {0};
    LIST_EACH (column, pivot->columns) {
        LIST_PUSH(arena, environments, &column->runs.items[0]->environment);
    }
    pivot->environments = environment_diff(arena, &environments);
    LIST_SORT(pivot->environments.differing, compare_brevity);

    Identities identities = {0};
    LIST_EACH (column, pivot->columns) {
        const Run *run = column->runs.items[0];
        Identity identity = {.name = column->name};
        LIST_EACH (variation, pivot->environments.differing) {
            const char *value = facts_lookup(&run->environment, variation->name);
            LIST_PUSH(arena, identity.traits,
                      value ? arena_printf(arena, "%s %s", variation->name, value) : NULL);
        }
        identity_add_file(arena, &identity, run->file);
        LIST_PUSH(arena, identities, identity);
    }
    const Strings labels = unique_labels(arena, &identities);
    for (size_t i = 0; i < labels.count; i++) {
        pivot->columns.items[i].label = labels.items[i];
    }
}

/* Of a table, only the times, unless there are none or the user chose. */
static Metrics choose_metrics(Arena *arena, const Runs *runs)
{
    const Metrics chosen = runs_metrics(arena, runs);
    Metrics times = {0};
    LIST_EACH (metric, chosen) {
        if (metric_is_time(*metric)) {
            LIST_PUSH(arena, times, *metric);
        }
    }
    const Run *first = runs->items[0];
    return first->kind == RUN_TABLE && !first->report->has_asked_metrics && times.count > 0
               ? times
               : chosen;
}

static const Unit *time_unit_of(const Metric *metric)
{
    return metric_is_time(metric) ? metric->heading_unit : NULL;
}

static TimingCell reduce(Arena *arena, const Cell *cell, const Metrics *metrics)
{
    TimingCell timing = {.metrics = ARENA_ARRAY(arena, Pooled, metrics->count)};
    for (size_t i = 0; i < metrics->count; i++) {
        timing.metrics[i] =
            pooled_of_cell(arena, cell, metrics->items[i], time_unit_of(metrics->items[i]));
    }
    LIST_EACH (entry, *cell) {
        const Result *result = cell_result(cell, entry);
        VALUES_EACH (value, result) {
            /* Values of different metrics have no common median. */
            if (value->metric->is_secondary && !metrics_find(metrics, value->metric) &&
                (!timing.secondary_metric ||
                 metric_is_like(timing.secondary_metric, value->metric))) {
                timing.secondary_metric = value->metric;
                pooled_add(arena, &timing.secondary, result, value->metric, NULL);
            }
        }
    }
    pooled_finish(arena, &timing.secondary);
    return timing;
}

static TimingRow describe_row(const Pivot *join, size_t number)
{
    const Cell all = pivot_row(join, number);
    TimingRow row = {0};
    LIST_EACH (entry, all) {
        const PivotRun *run = cell_run(&all, entry);
        const Task *task = run->row_id ? NULL : cell_result(&all, entry)->task;
        row.id = task ? task->id : run->row_id;
        row.parameters = row.parameters.count > 0 ? row.parameters
                         : task                   ? task->details->parameters
                                                  : run->run->parameters;
        row.label =
            text_is_empty(row.label) && task ? task_text(task, TASK_DESCRIPTION) : row.label;
    }
    return row;
}

/* Each row's slowest time, if only the slowest tests are shown: the rest need no cells. Else none.
 */
static Numbers find_slowest(Arena *arena, const TimingPivot *pivot, const Pivot *join)
{
    const Selection *selection = &pivot->selection;
    Numbers times = {0};
    if (!pivot->is_of_tests || selection->top == 0 || selection->order > ORDER_SCORE ||
        selection->filter || selection->baseline || selection->series) {
        return times;
    }
    Arena *scratch = arena_new();
    for (size_t row = 0; row < join->rows.count; row++) {
        double slowest = -INFINITY;
        for (size_t column = 0; column < pivot->columns.count; column++) {
            const Cell cell = pivot_cell(join, row, column);
            const Measure median = pooled_of_cell(scratch, &cell, pivot->metrics.items[0],
                                                  time_unit_of(pivot->metrics.items[0]))
                                       .summary.median;
            slowest = median.present ? fmax(slowest, median.value) : slowest;
        }
        LIST_APPEND(arena, times, slowest);
        arena_clear(scratch);
    }
    arena_drop(scratch);
    return times;
}

static double least_shown(Arena *arena, const Numbers *times, size_t top)
{
    Numbers sorted = *times;
    LIST_COPY(arena, sorted);
    numbers_sort(&sorted);
    return sorted.count > top ? sorted.items[sorted.count - top] : -INFINITY;
}

/* Where the tasks are metrics, each subject is a row. */
static void fill_rows(Arena *arena, TimingPivot *pivot)
{
    Arena *scratch = arena_new();
    PivotKeys keys = {.is_fullest_first = true};
    for (size_t column = 0; column < pivot->columns.count; column++) {
        pivot_add_column(scratch, &keys.runs, &pivot->columns.items[column].runs, column);
    }
    LIST_EACH (run, keys.runs) {
        run->row_id = report_has_metric_tasks(run->run->report) ? run->run->subject : NULL;
    }
    const Pivot *join = pivot_build(scratch, &keys);
    const Numbers times = find_slowest(scratch, pivot, join);
    const double least = least_shown(scratch, &times, pivot->selection.top);
    for (size_t number = 0; number < join->rows.count; number++) {
        if (times.count > 0 && times.items[number] < least) {
            pivot->left_out++;
            continue;
        }
        TimingRow row = describe_row(join, number);
        row.cells = ARENA_ARRAY(arena, TimingCell, pivot->columns.count);
        for (size_t column = 0; column < pivot->columns.count; column++) {
            const Cell cell = pivot_cell(join, number, column);
            row.cells[column] = reduce(arena, &cell, &pivot->metrics);
        }
        LIST_APPEND(arena, pivot->rows, row);
    }
    arena_drop(scratch);
}

static void finish_rows(Arena *arena, TimingPivot *pivot)
{
    Identities identities = {0};
    LIST_EACH (row, pivot->rows) {
        LIST_PUSH(arena, identities,
                  (Identity){text_is_empty(row->label) ? row->id : row->label, {&row->id, 1, 1}});
    }
    const Strings labels = unique_labels(arena, &identities);
    for (size_t i = 0; i < labels.count; i++) {
        pivot->rows.items[i].label = labels.items[i];
    }
    LIST_EACH (metric, pivot->metrics) {
        Metric *shown = ARENA_NEW(arena, Metric);
        *shown = **metric;
        shown->unit = metric_is_time(shown) ? UNIT_SECONDS : metric_unit(shown);
        shown->heading_unit = NULL;
        *metric = shown;
    }
}

static void filter_rows(TimingPivot *pivot)
{
    size_t kept = 0;
    LIST_EACH (row, pivot->rows) {
        if (selection_admits(&pivot->selection, row->id, row->label)) {
            pivot->rows.items[kept++] = *row;
        }
    }
    pivot->hidden = pivot->rows.count - kept;
    pivot->rows.count = kept;
}

static int compare_naturally(const TimingRow *left, const TimingRow *right)
{
    return text_compare_naturally(left->label, right->label);
}

static int compare_standings(const TimingRow *left, const TimingRow *right)
{
    const int by_standing = measure_compare(left->standing, right->standing);
    return by_standing ? by_standing : text_compare(left->label, right->label);
}

/* Tests by their slowest time, and anything else by its best value of the first metric. */
static void sort_by_standing(TimingPivot *pivot)
{
    const bool is_reversed = !pivot->is_of_tests && pivot->metrics.items[0]->better == BETTER_LOWER;
    LIST_EACH (row, pivot->rows) {
        for (const TimingCell *cell = row->cells; cell < row->cells + pivot->columns.count;
             cell++) {
            Measure own = pivot->is_of_tests ? cell->metrics->summary.median
                                             : pooled_sound_median(cell->metrics);
            own.value *= is_reversed ? -1 : 1;
            row->standing = measure_compare(own, row->standing) < 0 ? own : row->standing;
        }
    }
    LIST_SORT(pivot->rows, compare_standings);
}

const TimingPivot *timing_pivot_build(Arena *arena, const Dataset *dataset,
                                      const Selection *selection, Diagnostics *diagnostics)
{
    TimingPivot *pivot = ARENA_NEW(arena, TimingPivot);
    pivot->selection = *selection;
    const Runs runs = order_runs(arena, pivot, dataset);
    if (!runs_measure_alike(&runs, diagnostics)) {
        return NULL;
    }
    pivot->is_of_tests = true;
    LIST_EACH (run, runs) {
        pivot->is_of_tests &= (*run)->kind == RUN_TESTS;
    }
    pivot->metrics = choose_metrics(arena, &runs);
    add_columns(arena, pivot, &runs);
    label_columns(arena, pivot);
    fill_rows(arena, pivot);
    finish_rows(arena, pivot);
    if ((selection->series && !parameters_to_series(arena, pivot, diagnostics)) ||
        !baseline_apply(arena, pivot, diagnostics)) {
        return NULL;
    }
    filter_rows(pivot);
    if (selection->order == ORDER_NAME) {
        LIST_SORT(pivot->rows, compare_naturally);
    } else if (selection->order == ORDER_SCORE ||
               (selection->order == ORDER_USUAL && pivot->is_of_tests)) {
        sort_by_standing(pivot);
    }
    pivot->left_out += selection_trim(selection, &pivot->rows.count);
    return pivot;
}
