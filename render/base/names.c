#include "base/names.h"

typedef struct {
    size_t number;
    size_t repeats;
} NameEntry;

Names names_new(Arena *arena)
{
    return (Names){.arena = arena, .entries = arena_table(arena)};
}

size_t names_add(Names *names, const char *name)
{
    NameEntry *entry = g_hash_table_lookup(names->entries, name);
    if (!entry) {
        entry = ARENA_NEW(names->arena, NameEntry);
        entry->number = names->list.count;
        g_hash_table_insert(names->entries, (char *)name, entry);
        LIST_PUSH(names->arena, names->list, name);
    }
    return entry->number;
}

const char *names_add_numbered(Names *names, const char *name)
{
    NameEntry *first = g_hash_table_lookup(names->entries, name);
    const char *free_name = name;
    while (first && names_find(names, free_name, NULL)) {
        first->repeats++;
        free_name = arena_printf(names->arena, "%s #%zu", name, first->repeats + 1);
    }
    names_add(names, free_name);
    return free_name;
}

bool names_find(const Names *names, const char *name, size_t *number)
{
    const NameEntry *entry = g_hash_table_lookup(names->entries, name);
    if (entry && number) {
        *number = entry->number;
    }
    return entry != NULL;
}
