#include "base/string_pool.h"

StringPool string_pool_new(Arena *arena)
{
    StringPool pool = {arena, .index.arena = arena};
    LIST_APPEND(arena, pool.strings, (PooledString){0});
    return pool;
}

StringId string_pool_add(StringPool *pool, PooledString string)
{
    if (!string.text) {
        return 0;
    }
    const size_t size = strlen(string.text);
    HashProbe probe = hash_probe(
        &pool->index, hash_bytes(hash_mix(string.role, string.property), string.text, size));
    while (hash_probe_next(&probe)) {
        const PooledString *known = &pool->strings.items[probe.number];
        if (known->role == string.role && known->property == string.property &&
            strcmp(known->text, string.text) == 0) {
            return probe.number;
        }
    }
    string.text = arena_strndup(pool->arena, string.text, size);
    hash_probe_insert(&probe, pool->strings.count);
    LIST_APPEND(pool->arena, pool->strings, string);
    return (StringId)pool->strings.count - 1;
}

void string_pool_bind(StringPool *pool, const char **field, StringRole role, StringId property)
{
    const StringId id = string_pool_add(pool, (PooledString){*field, role, property});
    *field = string_pool_text(pool, id);
    if (id > 0 && role != STRING_FIXED) {
        LIST_APPEND(pool->arena, pool->bindings, (StringBinding){field, id});
    }
}

void string_pool_refresh(const StringPool *pool)
{
    LIST_EACH (binding, pool->bindings) {
        *binding->field = string_pool_text(pool, binding->id);
    }
}
