/*
 * The reader that FUZZ_VARIANT names or, without that, whichever recognises the input. What is
 * valid goes on into the model and its captions.
 */
#include "fuzz.h"

#include "load/loader.h"
#include "model/caption.h"

#include <math.h>

static const char *sentinels[] = {"-1"};

static const ReadOptions option_sets[] = {
    {.wanted = PART_ANY},
    {.wanted = PART_RUNS, .lower_is_better = true, .missing = {sentinels, 1, 1}},
    {.wanted = PART_RANKING, .name = "name", .value = "score", .low = "low", .high = "high"},
    {.wanted = PART_TIMING, .metric = "B/op"},
    {.wanted = PART_TIMING, .metric = "cpu_time"},
};

static const Selection selections[] = {
    {.order = ORDER_SCORE},
    {.order = ORDER_NAME, .top = 1, .group = true, .transpose = true},
    {.order = ORDER_GIVEN, .only = ONLY_DIFFERENCES},
};

static void check_measure(Measure measure)
{
    PROMISE(!measure.present || isfinite(measure.value));
}

static void check_caption(Caption caption)
{
    PROMISE(caption.title && g_utf8_validate(caption.title, -1, NULL));
    PROMISE(caption.result && g_utf8_validate(caption.result, -1, NULL));
}

static void check_runs(const TextContext *voice, const Dataset *dataset, const Selection *selection)
{
    const Grid *grid = grid_build(voice->arena, dataset, selection);
    LIST_EACH (subject, grid->subjects) {
        check_measure(subject->standing);
        for (size_t i = 0; i < grid->tasks.count; i++) {
            const Result *result = subject->cells[i];
            check_measure(result->value);
            check_measure(result->seconds);
            PROMISE(!result->value.present || status_is_attempted(result->status));
        }
    }
    check_caption(caption_scores(voice, grid, selection->order));
    check_caption(caption_sheet(voice, sheet_build(voice->arena, grid, selection)));
    grid_sections(voice->arena, grid, selection);
}

static void check_timings(const TextContext *voice, const Dataset *dataset,
                          const Selection *selection)
{
    const Timings timings = dataset_timings(voice->arena, dataset);
    const Timetable *table = timetable_build(voice->arena, &timings, selection);
    LIST_EACH (row, table->rows) {
        for (size_t i = 0; i < table->columns.count; i++) {
            check_measure(row->cells[i].time.median);
            check_measure(row->cells[i].metric);
            check_measure(row->cells[i].pooled.ratio);
        }
    }
    check_caption(caption_timetable(voice, table));
}

static void check_ranking(const TextContext *voice, const Dataset *dataset,
                          const Selection *selection)
{
    const Ranking *ranking = ranking_arrange(voice->arena, dataset_ranking(dataset), selection);
    LIST_EACH (entry, ranking->entries) {
        check_measure(entry->value);
        PROMISE(entry->low.present == entry->high.present);
    }
    check_caption(caption_ranking(voice, ranking));
}

static const struct {
    Part part;
    void (*check)(const TextContext *voice, const Dataset *dataset, const Selection *selection);
} models[] = {{PART_RUNS, check_runs}, {PART_TIMING, check_timings}, {PART_RANKING, check_ranking}};

static void check_models(Arena *arena, const Dataset *dataset)
{
    const TextContext voice = {arena, wording_load(arena, NULL, diagnostics_new(arena))};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(selections); j++) {
            if (dataset_count(dataset, models[i].part) > 0) {
                models[i].check(&voice, dataset, &selections[j]);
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
    Loader *loader = loader_new(arena, SOURCE_DEFAULT_LIMIT, diagnostics);
    for (size_t i = 0; i < G_N_ELEMENTS(option_sets); i++) {
        ReadOptions options = option_sets[i];
        options.from = g_getenv("FUZZ_VARIANT");
        const size_t errors = diagnostics_errors(diagnostics);
        const Dataset *dataset = loader_take(loader, &batch, &options);
        if (diagnostics_errors(diagnostics) == errors) {
            check_models(arena, dataset);
        } else if (i == 0 && !text_equal(options.from, "csv")) {
            break; /* Only a table can be saved by options. */
        }
    }
    fuzz_print(diagnostics);
}
