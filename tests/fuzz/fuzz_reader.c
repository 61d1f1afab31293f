/*
 * The reader that FUZZ_VARIANT names or, without that, whichever recognises the input. What is
 * valid goes on into every view that has a table.
 */
#include "fuzz.h"

#include "load/load.h"
#include "views/view.h"

#include <math.h>

static const char *sentinels[] = {"-1"};
static const char *score[] = {"score"};
static const char *all[] = {ALL_METRICS};

static const char pattern[] =
    "^(?<name>[^:]*)(?:/(?<size>\\d+))?: (?:(?<metric>[a-z]+)=)?(?:(?<value>[^ a-z+]+)"
    "(?:\\+(?<spread>\\S+))? ?(?<unit>\\S*)(?: (?<value_user_ms>\\S+))?|(?<status>\\w+))";

static const ReadOptions option_sets[] = {
    {0},
    {.lower_is_better = true, .missing = {sentinels, 1, 1}},
    {.name = "name", .values = {score, 1, 1}, .low = "low", .high = "high"},
    {.metrics = {all, 1, 1}},
    {.task = "name", .status = "status"},
    {.records = "/*/*", .name = "key1", .task = "key2"},
    {.history = HISTORY_ALWAYS},
};

static const Selection selections[] = {
    {0},
    {.order = ORDER_SCORE, .aggregate = AGGREGATE_MEAN},
    {.order = ORDER_NAME, .top = 1, .group = true, .transpose = true},
    {.order = ORDER_GIVEN, .only = ONLY_DIFFERENCES},
};

static void check_measure(Measure measure)
{
    PROMISE(!measure.present || isfinite(measure.value));
}

static void check_table(const Table *table)
{
    PROMISE(g_utf8_validate(table->caption.title, -1, NULL));
    PROMISE(g_utf8_validate(table->caption.result, -1, NULL));
    LIST_EACH (row, table->rows) {
        for (size_t i = 0; i < table->columns.count; i++) {
            const TableCell *cell = &row->cells.items[i];
            check_measure(cell->value);
            check_measure(cell->high);
            PROMISE(table->columns.items[i].content != CONTENT_RESULT || !cell->value.present ||
                    status_is_attempted(cell->status));
        }
    }
}

static void check_views(Arena *arena, const Dataset *dataset)
{
    Diagnostics *unheard = diagnostics_new(arena);
    const TextContext context = {arena, .wording = wording_load(arena, NULL, unheard)};
    for (const View *const *view = views; *view; view++) {
        for (size_t i = 0; (*view)->tabulate && i < G_N_ELEMENTS(selections); i++) {
            const ViewOptions options = {.selection = selections[i], .breakdown = true};
            const Table *table = figure_tabulate(
                figure_build(context.arena, *view, &(ViewInput){dataset, &options, unheard}),
                &context, unheard);
            if (table) {
                check_table(table);
            }
        }
    }
}

/* Several files are read as one folder, in which they may be parts of one subject. */
static Batch batch_of(Arena *arena, Bytes input)
{
    Batch batch = {.sources = fuzz_sources(arena, input, "")};
    for (size_t i = 0; i < batch.sources.count; i++) {
        LIST_PUSH(arena, batch.origins, (Origin){.folder = "folder"});
    }
    return batch;
}

void fuzz(Arena *arena, Bytes input)
{
    const Batch batch = batch_of(arena, input);
    Diagnostics *diagnostics = diagnostics_new(arena);
    Loader loader = loader_new(arena, SOURCE_DEFAULT_LIMIT, diagnostics);
    for (size_t i = 0; i < G_N_ELEMENTS(option_sets); i++) {
        ReadOptions options = option_sets[i];
        options.from = g_getenv("FUZZ_VARIANT");
        options.pattern = text_equal(options.from, "pattern") ? pattern : NULL;
        const size_t errors = diagnostics_errors(diagnostics);
        const Dataset *dataset = load_unsanitized(&loader, &batch, &options);
        if (diagnostics_errors(diagnostics) == errors) {
            check_views(arena, dataset);
        } else if (i == 0 && !text_equal(options.from, "csv") &&
                   !text_equal(options.from, "records")) {
            break; /* Only a table can be saved by options. */
        }
    }
    fuzz_print(diagnostics);
}
