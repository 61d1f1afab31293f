#include "support_read.h"

#include "analysis/scoring/grid.h"
#include "analysis/scoring/leaderboard_pivot.h"
#include "analysis/scoring/timing_pivot.h"

#include <string.h>

const Dataset *load_paths(const char *folder, const char *paths, const ReadOptions *options)
{
    Strings inputs = {0};
    char **names = arena_adopt(test_arena, g_strsplit(paths, " ", 0), (GDestroyNotify)g_strfreev);
    for (; *names; names++) {
        LIST_PUSH(test_arena, inputs,
                  arena_take(test_arena, g_build_filename(folder, *names, NULL)));
    }
    Loader loader = loader_new(test_arena, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    const Batch batch = load_files(&loader, &inputs, options);
    return load_unsanitized(&loader, &batch, options);
}

const Source *source_of(const char *name, const char *text)
{
    const Bytes raw = {g_strdelimit(arena_strdup(test_arena, text), "`", '"'), strlen(text)};
    return source_decode(test_arena, name, raw, test_diagnostics);
}

const Dataset *load_source(const Source *source, const ReadOptions *options)
{
    Batch batch = {0};
    if (source) {
        LIST_PUSH(test_arena, batch.sources, source);
    }
    Loader loader = loader_new(test_arena, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    return load_unsanitized(&loader, &batch, options);
}

const Dataset *load_texts(const char *const *names_and_texts, const ReadOptions *options)
{
    Batch batch = {0};
    for (const char *const *at = names_and_texts; *at; at += 2) {
        LIST_PUSH(test_arena, batch.sources, source_of(at[0], at[1]));
    }
    Loader loader = loader_new(test_arena, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    return load_unsanitized(&loader, &batch, options);
}

const char *fixture_folder(void)
{
    return arena_printf(test_arena, "%s/tests/data/formats", g_getenv("ROOT"));
}

const char *show_measure(Measure measure)
{
    return measure.present ? arena_printf(test_arena, "%.8g", measure.value) : "-";
}

static const char *results_of(const Run *run)
{
    Strings parts = {0};
    LIST_EACH (result, run->results) {
        const Metric *metric = run_is_judged(run) ? NULL
                               : report_has_metric_tasks(run->report)
                                   ? result_values(result)->metric
                                   : run->report->chosen.items[0];
        const Outcome outcome = result_outcome(result, metric);
        const char *words[] = {result->task->id,
                               outcome.status == STATUS_MEASURED ? NULL : status_id(outcome.status),
                               outcome.value.present ? show_measure(outcome.value) : NULL};
        if (!report_has_metric_tasks(run->report) || metrics_find(&run->report->chosen, metric)) {
            LIST_PUSH(test_arena, parts, strings_join(test_arena, &STRINGS_OF(words), " "));
        }
    }
    return strings_join(test_arena, &parts, ", ");
}

static const char *counts_of(const Run *run)
{
    size_t counts[STATUS_COUNT] = {0};
    LIST_EACH (result, run->results) {
        counts[result->status]++;
    }
    Strings parts = {0};
    for (int i = 0; i < STATUS_COUNT; i++) {
        const Status status = status_in_reading_order(i);
        if (counts[status] > 0) {
            LIST_PUSH(test_arena, parts,
                      arena_printf(test_arena, "%zu %s", counts[status], status_id(status)));
        }
    }
    return strings_join(test_arena, &parts, ", ");
}

static const char *show_runs(const Dataset *dataset, const char *(*describe)(const Run *))
{
    const Runs runs = dataset_runs(test_arena, dataset, run_suits_grid);
    Strings lines = {0};
    LIST_EACH (run, runs) {
        LIST_PUSH(test_arena, lines,
                  arena_printf(test_arena, "%s: %s", (*run)->subject, describe(*run)));
    }
    return strings_join(test_arena, &lines, "\n");
}

const char *show_results(const Dataset *dataset)
{
    return show_runs(dataset, results_of);
}

const char *show_counts(const Dataset *dataset)
{
    return show_runs(dataset, counts_of);
}

static const char *show_cell(const Pooled *cell)
{
    GString *text = g_string_append(arena_string(test_arena), show_measure(cell->summary.median));
    if (cell->runs > 1) {
        g_string_append_printf(text, " (%.8g to %.8g of %zu)", cell->summary.low,
                               cell->summary.high, cell->runs);
    } else if (cell->summary.low < cell->summary.high) {
        g_string_append_printf(text, " (%.8g to %.8g)", cell->summary.low, cell->summary.high);
    }
    if (cell->failure != STATUS_NOT_RUN) {
        g_string_append_printf(text, " %s", status_id(cell->failure));
    }
    if (cell->message) {
        g_string_append_printf(text, " [%s]", cell->message);
    }
    return text->str;
}

const char *show_times(const Dataset *dataset)
{
    return dataset_runs(test_arena, dataset, run_suits_timings).count > 0
               ? show_timing_pivot(dataset, &(Selection){0})
               : "";
}

const char *show_timing_pivot(const Dataset *dataset, const Selection *selection)
{
    const TimingPivot *pivot = timing_pivot_build(test_arena, dataset, selection, test_diagnostics);
    Strings lines = {0};
    for (size_t row = 0; pivot && row < pivot->rows.count; row++) {
        Strings cells = {0};
        for (size_t i = 0; i < pivot->columns.count * pivot->metrics.count; i++) {
            const TimingCell *cell = &pivot->rows.items[row].cells[i / pivot->metrics.count];
            LIST_PUSH(test_arena, cells, show_cell(&cell->metrics[i % pivot->metrics.count]));
        }
        LIST_PUSH(test_arena, lines,
                  arena_printf(test_arena, "%s: %s", pivot->rows.items[row].id,
                               strings_join(test_arena, &cells, " | ")));
    }
    return strings_join(test_arena, &lines, "\n");
}

const char *show_ranking(const Dataset *dataset)
{
    return show_leaderboard(dataset, &(Selection){.order = ORDER_GIVEN});
}

const char *show_leaderboard(const Dataset *dataset, const Selection *selection)
{
    const Leaderboard *board = leaderboard_build(test_arena, dataset, selection, test_diagnostics);
    Strings parts = {0};
    for (size_t i = 0; board && i < board->entries.count; i++) {
        const Entry *entry = &board->entries.items[i];
        GString *text = g_string_append(arena_string(test_arena), entry->name);
        for (size_t column = 0; column < board->metrics.count; column++) {
            g_string_append_printf(text, " %s", show_measure(entry->values[column]));
        }
        if (entry->low.present) {
            g_string_append_printf(text, " (%s to %s)", show_measure(entry->low),
                                   show_measure(entry->high));
        }
        LIST_PUSH(test_arena, parts, text->str);
    }
    return strings_join(test_arena, &parts, ", ");
}
