#include "formats/test_ids.h"

static const char *brief_of(const Case *each)
{
    return each->brief ? each->brief : each->scope;
}

static const char *qualified(Arena *arena, const Case *each, const char *scope)
{
    return arena_printf(arena, "%s (%s)", each->name, scope);
}

/* Adds `id` to `contested` if another scope has claimed it. */
static void claim(GHashTable *claims, GHashTable *contested, const char *id, const char *scope)
{
    const char *first = g_hash_table_lookup(claims, id);
    if (!first) {
        g_hash_table_insert(claims, (char *)id, (char *)scope);
    } else if (!text_equal(first, scope)) {
        g_hash_table_add(contested, (char *)id);
    }
}

/*
 * Whole scopes are compared only within a suite: between two, a package that moved from /v2 to
 * /v3 is still the same.
 */
static GHashTable *find_contested(Arena *arena, const Suites *suites)
{
    GHashTable *contested = arena_table(arena);
    GHashTable *briefs = arena_table(arena);
    LIST_EACH (suite, *suites) {
        GHashTable *scopes = arena_table(arena);
        LIST_EACH (each, (*suite)->cases) {
            if (each->scope) {
                claim(briefs, contested, each->name, brief_of(each));
                claim(scopes, contested, qualified(arena, each, brief_of(each)), each->scope);
            }
        }
    }
    return contested;
}

static const char *choose_id(Arena *arena, GHashTable *contested, const Case *each)
{
    if (!each->scope) {
        return each->name;
    }
    const char *briefly = qualified(arena, each, brief_of(each));
    if (g_hash_table_contains(contested, briefly)) {
        return qualified(arena, each, each->scope);
    }
    return g_hash_table_contains(contested, each->name) ? briefly : each->name;
}

void test_ids_assign(Arena *arena, const Suites *suites)
{
    GHashTable *contested = find_contested(arena, suites);
    LIST_EACH (suite, *suites) {
        Names ids = names_new(arena);
        LIST_EACH (each, (*suite)->cases) {
            each->workload.id = names_add_numbered(&ids, choose_id(arena, contested, each));
        }
    }
}
