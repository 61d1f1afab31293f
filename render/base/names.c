#include "base/names.h"

Names names_new(Arena *arena)
{
    return (Names){arena, .index.arena = arena};
}

static bool find(const Names *names, const char *name, HashProbe *probe)
{
    *probe = hash_probe(&names->index, hash_bytes(0, name, strlen(name)));
    while (hash_probe_next(probe)) {
        if (strcmp(names->list.items[probe->number], name) == 0) {
            return true;
        }
    }
    return false;
}

size_t names_add(Names *names, const char *name)
{
    HashProbe probe;
    if (find(names, name, &probe)) {
        return probe.number;
    }
    hash_probe_insert(&probe, names->list.count);
    LIST_PUSH(names->arena, names->list, name);
    return names->list.count - 1;
}

size_t names_add_copy(Names *names, const char *name)
{
    const size_t count = names->list.count;
    const size_t number = names_add(names, name);
    if (number == count) {
        names->list.items[number] = arena_strdup(names->arena, name);
    }
    return number;
}

const char *names_add_numbered(Names *names, const char *name)
{
    const size_t count = names->list.count;
    const size_t first = names_add(names, name);
    if (first == count) {
        return name;
    }
    names->repeats = names->repeats ? names->repeats : arena_table(names->arena);
    size_t number = MAX(GPOINTER_TO_SIZE(g_hash_table_lookup(names->repeats, name)), 1);
    while (names_add(names, arena_printf(names->arena, "%s #%zu", name, ++number)) < count) {
    }
    g_hash_table_insert(names->repeats, (char *)names->list.items[first], GSIZE_TO_POINTER(number));
    return names->list.items[count];
}

bool names_find(const Names *names, const char *name, size_t *number)
{
    HashProbe probe;
    const bool is_found = find(names, name, &probe);
    if (is_found && number) {
        *number = probe.number;
    }
    return is_found;
}
