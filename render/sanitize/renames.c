#include "sanitize/renames.h"

#include "sanitize/fields.h"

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
    *renames = (Renames){arena, arena_table(arena), .configurations = arena_table(arena)};
    return renames;
}

/* As in a ratios_to_ key. Renames are kept apart in this spelling, so that such a key means one. */
static char *spell(Arena *arena, const char *name)
{
    return g_strdelimit(arena_strdup(arena, name), ".", '_');
}

void renames_add(Renames *renames, const char *name, bool is_configuration)
{
    char *kept = g_hash_table_lookup(renames->all, name);
    if (!kept) {
        kept = arena_strdup(renames->arena, name);
        g_hash_table_add(renames->all, kept);
    }
    if (is_configuration) {
        g_hash_table_insert(renames->configurations, spell(renames->arena, name), kept);
    }
}

static const char *cleaned(const Numbering *numbering, const char *name)
{
    GString *text = g_string_new(name);
    leaks_remove(numbering->finder, &(Removal){.escaping = ESCAPING_NONE}, text);
    return arena_take(numbering->renames->arena, g_string_free(text, FALSE));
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
    if (take(numbering, stem)) {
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
        } else if (leaks_exist(finder, *name, HINT_NONE) && !field_is_fixed(FIELD_NAME, *name)) {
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
}
