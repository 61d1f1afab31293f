#include "sanitize/renames.h"

#include "sanitize/prose.h"

#include <string.h>

#define RATIO_PREFIX "ratios_to_"

typedef struct {
    Renames *renames;
    const LeakFinder *finder;
    GHashTable *taken; /* from a name in use, as spelt, to the last number that was put after it */
} Numbering;

Renames *renames_new(Arena *arena)
{
    Renames *renames = ARENA_NEW(arena, Renames);
    *renames = (Renames){arena,
                         arena_table(arena),
                         arena_table(arena),
                         arena_table(arena),
                         arena_table(arena),
                         .paths = arena_table(arena)};
    return renames;
}

/* As in a ratios_to_ key. Renames are kept apart in this spelling, so that such a key means one. */
static char *spell(Arena *arena, const char *name)
{
    return g_strdelimit(arena_strdup(arena, name), ".", '_');
}

void renames_add(Renames *renames, const Span *name)
{
    char *kept = g_hash_table_lookup(renames->all, name->text);
    if (!kept) {
        kept = arena_strdup(renames->arena, name->text);
        g_hash_table_add(renames->all, kept);
    }
    if (name->field.role == FIELD_LABEL) {
        g_hash_table_add(renames->labels, kept);
    }
    if (!*name->key) {
        g_hash_table_add(renames->keys, kept);
    }
    if (spans_is_configuration(name)) {
        g_hash_table_insert(renames->configurations, spell(renames->arena, kept), kept);
    }
}

void renames_add_path(Renames *renames, const Leak *path)
{
    g_autofree char *key = local_path_key(g_strndup(path->found.data, path->found.size));
    const bool is_home = text_equal(path->placeholder, "~");
    if ((is_home || path->kept.size > 0) && !g_hash_table_contains(renames->paths, key)) {
        g_hash_table_insert(renames->paths, arena_strdup(renames->arena, key),
                            arena_strndup(renames->arena, path->kept.data, path->kept.size));
    }
}

static SpanField field_of(const Renames *renames, const char *name)
{
    return (SpanField){.role =
                           g_hash_table_contains(renames->labels, name) ? FIELD_LABEL : FIELD_NAME};
}

static const char *cleaned(const Numbering *numbering, const char *name)
{
    const Renames *renames = numbering->renames;
    return leaks_removed(renames->arena, numbering->finder, name, field_of(renames, name));
}

/* False if the name was in use. */
static bool take(const Numbering *numbering, const char *name)
{
    Arena *arena = numbering->renames->arena;
    char *spelling = spell(arena, name);
    if (g_hash_table_contains(numbering->taken, spelling)) {
        return false;
    }
    size_t *number = ARENA_NEW(arena, size_t);
    *number = 1;
    return g_hash_table_insert(numbering->taken, spelling, number);
}

static const char *choose_suffix(const Numbering *numbering, const char *name)
{
    Arena *arena = numbering->renames->arena;
    const char *stem = cleaned(numbering, name);
    /* A second pass would take the value under a key that became "user" for a user. */
    const bool changes_meaning = g_hash_table_contains(numbering->renames->keys, name) &&
                                 key_kind(prose_whole(stem)) != key_kind(prose_whole(name));
    if (take(numbering, stem) && !changes_meaning) {
        return "";
    }
    size_t *number = g_hash_table_lookup(numbering->taken, spell(arena, stem));
    const char *suffix = NULL;
    do {
        suffix = arena_printf(arena, "~%zu", ++*number);
    } while (!take(numbering, arena_printf(arena, "%s%s", stem, suffix)));
    return suffix;
}

/* The baseline that `name` is the ratios_to_ key of, or NULL. */
static const char *find_baseline(const Renames *renames, const char *name)
{
    return g_str_has_prefix(name, RATIO_PREFIX)
               ? g_hash_table_lookup(renames->configurations, name + strlen(RATIO_PREFIX))
               : NULL;
}

static void follow_baseline(const Numbering *numbering, const char *key)
{
    const Renames *renames = numbering->renames;
    const char *baseline = find_baseline(renames, key);
    const char *suffix = g_hash_table_lookup(renames->suffixes, baseline);
    const char *stem = suffix ? cleaned(numbering, baseline) : baseline;
    g_hash_table_insert(renames->ratio_keys, (char *)key,
                        arena_printf(renames->arena, RATIO_PREFIX "%s%s",
                                     spell(renames->arena, stem), suffix ? suffix : ""));
}

static int compare_bytes(const char *const *left, const char *const *right)
{
    return strcmp(*left, *right);
}

static Strings sorted_keys(Arena *arena, GHashTable *table)
{
    guint count = 0;
    const char **items = arena_adopt(arena, g_hash_table_get_keys_as_array(table, &count), g_free);
    Strings keys = {items, count, count};
    LIST_SORT(keys, compare_bytes);
    return keys;
}

/* How many paths so far have come to the same as this one. */
static size_t *count_of(const Renames *renames, GHashTable *counts, const char *key)
{
    char *left = g_hash_table_lookup(renames->paths, key);
    if (!g_hash_table_contains(counts, left)) {
        g_hash_table_insert(counts, left, ARENA_NEW(renames->arena, size_t));
    }
    return g_hash_table_lookup(counts, left);
}

/* A path that is an id has its suffix instead, and may have taken the bare name. */
static void number_paths(Renames *renames, const Strings *ids)
{
    Arena *arena = renames->arena;
    GHashTable *counts = arena_table(arena);
    GHashTable *id_keys = arena_table(arena);
    LIST_EACH (id, *ids) {
        char *key = local_path_key(arena_strdup(arena, *id));
        if (g_hash_table_contains(renames->paths, key)) {
            g_hash_table_add(id_keys, key);
            *count_of(renames, counts, key) = 1;
        }
    }
    renames->path_numbers = arena_table(arena);
    const Strings keys = sorted_keys(arena, renames->paths);
    LIST_EACH (key, keys) {
        size_t *count = count_of(renames, counts, *key);
        if (!g_hash_table_contains(id_keys, *key) && ++*count > 1) {
            const bool is_home = text_is_empty(g_hash_table_lookup(renames->paths, *key));
            g_hash_table_insert(renames->path_numbers, (char *)*key,
                                arena_printf(arena, "~%zu%s", *count, is_home ? "" : "/"));
        }
    }
}

void renames_assign(Renames *renames, const LeakFinder *finder)
{
    const Numbering numbering = {renames, finder, arena_table(renames->arena)};
    renames->suffixes = arena_table(renames->arena);
    renames->ratio_keys = arena_table(renames->arena);
    /* A key that became one of these would be sanitized in a new way by a second pass. */
    static const char *const reserved[] = {"artifacts", "path", "hostname", "host_name", "node"};
    for (size_t i = 0; i < G_N_ELEMENTS(reserved); i++) {
        take(&numbering, reserved[i]);
    }

    Strings leaking = {0};
    Strings ratio_keys = {0};
    const char **all =
        arena_adopt(renames->arena, g_hash_table_get_keys_as_array(renames->all, NULL), g_free);
    for (const char **name = all; *name; name++) {
        if (find_baseline(renames, *name)) {
            LIST_PUSH(renames->arena, ratio_keys, *name);
        } else if (leaks_exist(finder, *name, field_of(renames, *name)) &&
                   !field_is_fixed(FIELD_NAME, *name)) {
            LIST_PUSH(renames->arena, leaking, *name);
        } else {
            take(&numbering, *name);
        }
    }

    LIST_SORT(leaking, compare_bytes);
    LIST_EACH (name, leaking) {
        g_hash_table_insert(renames->suffixes, (char *)*name,
                            (char *)choose_suffix(&numbering, *name));
    }
    LIST_EACH (key, ratio_keys) {
        follow_baseline(&numbering, *key);
    }
    number_paths(renames, &leaking);
}
