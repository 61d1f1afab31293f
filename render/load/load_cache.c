#include "load/load_cache.h"

enum {
    MOST_DIAGNOSTICS = 10000
};

struct LoadCache {
    Loader loader; /* with diagnostics of its own */
    Diagnostics *diagnostics;
    GHashTable *said;     /* a set of what was passed on, since sets of inputs overlap */
    GHashTable *datasets; /* by what was asked for; NULL for one that is not valid */
};

LoadCache *load_cache_new(Arena *arena, const char *base, size_t max_input,
                          Diagnostics *diagnostics)
{
    LoadCache *cache = ARENA_COPY(arena, LoadCache,
                                  {loader_new(arena, max_input, diagnostics_new(arena)),
                                   diagnostics, arena_table(arena), arena_table(arena)});
    cache->loader.diagnostics->limit = MOST_DIAGNOSTICS;
    cache->loader.base = base;
    return cache;
}

char *load_cache_key(Arena *arena, const Strings *inputs, const ReadOptions *options)
{
    ReadOptions copy = *options;
    Strings texts = {0};
    LIST_PUSH(arena, texts, options->tasks);
    for (const TextOption *option = text_options; option->flag; option++) {
        LIST_PUSH(arena, texts, *read_options_text(&copy, option));
    }
    const Strings lists[] = {
        texts,           options->labels,  options->metrics,      options->better,
        options->values, options->missing, options->status_words, options->excluded,
        *inputs};
    GString *key = arena_string(arena);
    g_string_printf(key, "%u%d%d%d%d%d%d", options->history, options->is_gate, options->recursive,
                    options->retries, options->lower_is_better, options->higher_is_better,
                    options->keeps_metadata);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        LIST_EACH (text, lists[i]) {
            g_string_append_printf(key, "%c%s\n", *text ? '+' : '-', *text ? *text : "");
        }
        g_string_append_c(key, '\n');
    }
    return key->str;
}

const Dataset *load_cached(LoadCache *cache, const Strings *inputs, const ReadOptions *options)
{
    Diagnostics *own = cache->loader.diagnostics;
    char *key = load_cache_key(own->arena, inputs, options);
    if (!g_hash_table_contains(cache->datasets, key)) {
        g_hash_table_insert(cache->datasets, key, (Dataset *)load(&cache->loader, inputs, options));
    }
    LIST_EACH (each, own->kept) {
        char *place = arena_printf(own->arena, "%s:%zu:%zu:%s", each->file ? each->file : "",
                                   each->position.line, each->position.column, each->message);
        if (g_hash_table_add(cache->said, place)) {
            diagnostics_add(cache->diagnostics, each);
        }
    }
    LIST_CLEAR(own->kept);
    return g_hash_table_lookup(cache->datasets, key);
}
