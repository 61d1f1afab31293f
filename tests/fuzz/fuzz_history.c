/* Any reports, written as the lines of a history and read back, and then gated on that. */
#include "fuzz.h"

#include "analysis/compare/history_gate.h"
#include "load/load.h"
#include "run/history/history_file.h"

/* NULL unless they are all valid. */
static const Dataset *read_sources(Arena *arena, Sources sources)
{
    Diagnostics *diagnostics = diagnostics_new(arena);
    Loader loader = loader_new(arena, SOURCE_DEFAULT_LIMIT, diagnostics);
    const Dataset *dataset = load_unsanitized(&loader, &(Batch){.sources = sources},
                                              &(ReadOptions){.history = HISTORY_ALWAYS});
    fuzz_print(diagnostics);
    return diagnostics_errors(diagnostics) == 0 ? dataset : NULL;
}

static void check_same_results(const Run *run, const Run *copy)
{
    PROMISE(run->results.count == copy->results.count);
    for (size_t i = 0; i < run->results.count; i++) {
        const Result *result = &run->results.items[i];
        const Result *other = &copy->results.items[i];
        PROMISE(text_equal(task_name(result->task), task_name(other->task)));
        PROMISE(status_is_failure(result->status) == status_is_failure(other->status));
        PROMISE(result->is_flaky == other->is_flaky);
        VALUES_EACH (value, other) {
            const Value *original = result_value(result, value->metric);
            PROMISE(!original || original->estimate.present);
        }
    }
}

static void gate(Arena *arena, const Report *report, const Report *history)
{
    const Report *reports[] = {report, history};
    const char *operands[] = {report->source->name, history->source->name};
    Diagnostics *diagnostics = diagnostics_new(arena);
    const Comparison *comparison =
        history_gate_compare(arena, &(Dataset){.reports = {reports, .count = 2}},
                             &(Selection){.criteria.operands = STRINGS_OF(operands)}, diagnostics);
    PROMISE((comparison == NULL) == (diagnostics_errors(diagnostics) > 0));
}

static const Report *write_and_read(Arena *arena, const Report *report)
{
    GString *text = arena_string(arena);
    GHashTable *ids = arena_table(arena);
    Runs written = {0};
    LIST_EACH (each, report->runs) {
        Run run = **each;
        run.time = NULL;
        const HistoryLine line = history_line_of(arena, &run, false);
        g_string_append(text, line.text);
        if (g_hash_table_add(ids, (char *)line.id)) {
            LIST_PUSH(arena, written, *each);
        }
    }
    const Source *source =
        source_decode(arena, "history.jsonl", bytes_of(text), diagnostics_new(arena));
    const Dataset *dataset = read_sources(arena, (Sources){&source, .count = 1});
    PROMISE(dataset);
    const Report *history = dataset->reports.items[0];
    PROMISE(history->runs.count == written.count);
    for (size_t i = 0; i < written.count; i++) {
        check_same_results(written.items[i], history->runs.items[i]);
    }
    return history;
}

/* The first file is the history, and the last is the new run. */
void fuzz(Arena *arena, Bytes input)
{
    const Dataset *dataset = read_sources(arena, fuzz_sources(arena, input, ""));
    const Reports *reports = dataset ? &dataset->reports : &(Reports){0};
    if (reports->count > 0 && reports->items[0]->runs.count > 0) {
        gate(arena, reports->items[reports->count - 1], write_and_read(arena, reports->items[0]));
    }
}
