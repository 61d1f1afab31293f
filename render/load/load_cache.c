#include "load/load_cache.h"

enum {
    MOST_DIAGNOSTICS = 10000
};

struct LoadCache {
    Intake intake; /* with diagnostics of its own */
    Diagnostics *diagnostics;
    GHashTable *said;     /* a set of what was passed on, since sets of inputs overlap */
    GHashTable *batches;  /* by input; NULL for one that could not be read */
    GHashTable *datasets; /* by what was asked for; NULL for one that is not valid */
};

LoadCache *load_cache_new(Arena *arena, const char *base, size_t max_input,
                          Diagnostics *diagnostics)
{
    LoadCache *cache = ARENA_NEW(arena, LoadCache);
    *cache = (LoadCache){
        .intake = intake_new(arena, max_input, diagnostics_new(arena)),
        .diagnostics = diagnostics,
        .said = arena_table(arena),
        .batches = arena_table(arena),
        .datasets = arena_table(arena),
    };
    cache->intake.diagnostics->limit = MOST_DIAGNOSTICS;
    cache->intake.base = base;
    return cache;
}

static const Batch *fetch(LoadCache *cache, const char *input)
{
    const Intake *intake = &cache->intake;
    if (!g_hash_table_contains(cache->batches, input)) {
        const size_t errors = diagnostics_errors(intake->diagnostics);
        Batch *batch = ARENA_NEW(intake->arena, Batch);
        *batch = batch_read(intake->arena, &(Strings){&input, .count = 1}, &(Strings){0},
                            intake->max_input, intake->diagnostics);
        const bool was_read = diagnostics_errors(intake->diagnostics) == errors;
        g_hash_table_insert(cache->batches, (char *)input, was_read ? batch : NULL);
    }
    return g_hash_table_lookup(cache->batches, input);
}

static bool gather(LoadCache *cache, const Strings *inputs, const ReadOptions *options,
                   Batch *whole)
{
    Arena *arena = cache->intake.arena;
    GHashTable *seen = arena_table(arena);
    bool is_whole = true;
    for (size_t i = 0; i < inputs->count; i++) {
        const Batch *part = fetch(cache, inputs->items[i]);
        is_whole &= part != NULL;
        for (size_t j = 0; part && j < part->sources.count; j++) {
            const Source *source = part->sources.items[j];
            const char *label = i < options->labels.count ? options->labels.items[i] : NULL;
            if (g_hash_table_add(seen, (char *)source->name)) {
                LIST_PUSH(arena, whole->sources, source);
                LIST_PUSH(arena, whole->origins, (Origin){batch_origin(part, j).folder, label});
            }
        }
    }
    const Batch *tasks = options->tasks ? fetch(cache, options->tasks) : NULL;
    whole->tasks = tasks ? tasks->sources.items[0] : NULL;
    return is_whole && (tasks || !options->tasks);
}

static void add_to_key(GString *key, const Strings *texts)
{
    LIST_EACH (text, *texts) {
        g_string_append_printf(key, "%c%s\n", *text ? '+' : '-', *text ? *text : "");
    }
    g_string_append_c(key, '\n');
}

static char *make_key(Arena *arena, const Strings *inputs, const ReadOptions *options)
{
    const char *settings[] = {options->tasks, options->from, options->metric, options->name,
                              options->value, options->low,  options->high};
    GString *key = arena_string(arena);
    g_string_printf(key, "%d %d\n", (int)options->wanted, options->lower_is_better);
    add_to_key(key, &(Strings){settings, .count = G_N_ELEMENTS(settings)});
    add_to_key(key, &options->labels);
    add_to_key(key, &options->missing);
    add_to_key(key, inputs);
    return key->str;
}

static const Dataset *take(LoadCache *cache, const Strings *inputs, const ReadOptions *options,
                           const char *needs)
{
    const Intake *intake = &cache->intake;
    const Part part = options->wanted;
    /* What is wanted changes only whether a table is read as a ranking. */
    ReadOptions shared = *options;
    shared.wanted = part == PART_RANKING || part == PART_ANY ? part : PART_RUNS;
    char *key = make_key(intake->arena, inputs, &shared);
    if (!g_hash_table_contains(cache->datasets, key)) {
        Haul haul = {0};
        const bool is_valid =
            gather(cache, inputs, &shared, &haul.originals) && intake_take(intake, &shared, &haul);
        g_hash_table_insert(cache->datasets, key, is_valid ? (Dataset *)haul.dataset : NULL);
    }
    const Dataset *dataset = g_hash_table_lookup(cache->datasets, key);
    if (dataset && dataset_count(dataset, part) == 0) {
        intake_select(dataset, part, needs, intake->diagnostics);
        return NULL;
    }
    return dataset && (part != PART_TIMING || loader_timings_agree(intake->loader, dataset))
               ? dataset
               : NULL;
}

const Dataset *load_cache_take(LoadCache *cache, const Strings *inputs, const ReadOptions *options,
                               const char *needs)
{
    const Dataset *dataset = take(cache, inputs, options, needs);
    Diagnostics *own = cache->intake.diagnostics;
    LIST_EACH (each, own->kept) {
        char *key = arena_printf(own->arena, "%s:%zu:%zu:%s", each->file ? each->file : "",
                                 each->position.line, each->position.column, each->message);
        if (g_hash_table_add(cache->said, key)) {
            diagnostics_add(cache->diagnostics, each);
        }
    }
    LIST_CLEAR(own->kept);
    return dataset;
}
