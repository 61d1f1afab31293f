#include "support_read.h"

#include "model/timetable.h"

#include <string.h>

const Dataset *load_paths(const char *folder, const char *paths, const ReadOptions *options)
{
    Strings inputs = {0};
    char **names = arena_adopt(test_arena, g_strsplit(paths, " ", 0), (GDestroyNotify)g_strfreev);
    for (; *names; names++) {
        LIST_PUSH(test_arena, inputs,
                  arena_take(test_arena, g_build_filename(folder, *names, NULL)));
    }
    Loader *loader = loader_new(test_arena, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    const Batch batch = loader_fetch(loader, &inputs, options);
    return loader_take(loader, &batch, options);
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
    return loader_take(loader_new(test_arena, SOURCE_DEFAULT_LIMIT, test_diagnostics), &batch,
                       options);
}

const char *fixture_folder(void)
{
    return arena_printf(test_arena, "%s/tests/data/formats", g_getenv("ROOT"));
}

static const char *shown(Measure measure)
{
    return measure.present ? arena_printf(test_arena, "%.8g", measure.value) : "-";
}

static const char *results_of(const Run *run)
{
    Strings parts = {0};
    LIST_EACH (result, run->results) {
        const char *words[] = {result->task,
                               result->status == STATUS_MEASURED ? NULL : status_id(result->status),
                               result->value.present ? shown(result->value) : NULL};
        LIST_PUSH(test_arena, parts, strings_join(test_arena, &(Strings){words, 3, 3}, " "));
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
    const Runs runs = dataset_runs(test_arena, dataset);
    Strings lines = {0};
    LIST_EACH (run, runs) {
        LIST_PUSH(test_arena, lines,
                  arena_printf(test_arena, "%s: %s", (*run)->name, describe(*run)));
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

static const char *show_cell(const TimeCell *cell)
{
    GString *text = g_string_append(arena_string(test_arena), shown(cell->time.median));
    if (cell->runs > 1) {
        g_string_append_printf(text, " (%.8g to %.8g of %zu)", cell->time.low, cell->time.high,
                               cell->runs);
    }
    if (cell->pooled.trouble != STATUS_NOT_RUN) {
        g_string_append_printf(text, " %s", status_id(cell->pooled.trouble));
    }
    if (cell->pooled.message) {
        g_string_append_printf(text, " [%s]", cell->pooled.message);
    }
    return text->str;
}

const char *show_times(const Dataset *dataset)
{
    const Timings timings = dataset_timings(test_arena, dataset);
    const Timetable *table =
        timetable_build(test_arena, &timings, &(Selection){.order = ORDER_SCORE});
    Strings lines = {0};
    LIST_EACH (row, table->rows) {
        Strings cells = {0};
        for (size_t i = 0; i < table->columns.count; i++) {
            LIST_PUSH(test_arena, cells, show_cell(&row->cells[i]));
        }
        LIST_PUSH(
            test_arena, lines,
            arena_printf(test_arena, "%s: %s", row->id, strings_join(test_arena, &cells, " | ")));
    }
    return strings_join(test_arena, &lines, "\n");
}

const char *show_ranking(const Dataset *dataset)
{
    const Ranking *ranking = dataset_ranking(dataset);
    Strings parts = {0};
    for (size_t i = 0; ranking && i < ranking->entries.count; i++) {
        const Entry *entry = &ranking->entries.items[i];
        const char *interval =
            entry->low.present
                ? arena_printf(test_arena, " (%s to %s)", shown(entry->low), shown(entry->high))
                : "";
        LIST_PUSH(test_arena, parts,
                  arena_printf(test_arena, "%s %s%s", entry->name, shown(entry->value), interval));
    }
    return strings_join(test_arena, &parts, ", ");
}
