#include "base/atlas.h"

enum {
    /* Growing lists would leave as much again behind them, and a large report has millions. */
    MOST_IN_BLOCK = 4096
};

typedef struct Block Block;

struct Block {
    Block *earlier;
    size_t count;
    size_t capacity;
    size_t indexed; /* how many of them are in the atlas's index */
    Container *containers;
};

/* What is directly in a container. */
typedef struct {
    LIST(AtlasEntry) entries;
    GHashTable *by_key;
} Map;

struct Atlas {
    Arena *arena;
    Bytes text;
    Block *latest;
    GHashTable *index; /* from a value to its Container; NULL until it is needed */
    GHashTable *maps;  /* from a value to its Map */
};

Atlas *atlas_new(Arena *arena, Bytes text)
{
    Atlas *atlas = ARENA_NEW(arena, Atlas);
    *atlas = (Atlas){.arena = arena, .text = text};
    return atlas;
}

void atlas_add(Atlas *atlas, Container container)
{
    Block *full = atlas->latest;
    if (!full || full->count == full->capacity) {
        const size_t capacity = full ? MIN(2 * full->capacity, MOST_IN_BLOCK) : 2;
        atlas->latest = ARENA_NEW(atlas->arena, Block);
        *atlas->latest = (Block){.earlier = full,
                                 .capacity = capacity,
                                 .containers = ARENA_ARRAY(atlas->arena, Container, capacity)};
    }
    atlas->latest->containers[atlas->latest->count++] = container;
}

/* The parser complains too, and then goes on to add more. */
static void update_index(Atlas *atlas)
{
    if (!atlas->index) {
        atlas->index = arena_address_table(atlas->arena);
        atlas->maps = arena_address_table(atlas->arena);
    }
    for (Block *block = atlas->latest; block && block->indexed < block->count;
         block = block->earlier) {
        while (block->indexed < block->count) {
            Container *container = &block->containers[block->indexed++];
            g_hash_table_insert(atlas->index, (json_t *)container->value, container);
        }
    }
}

Container atlas_container(Atlas *atlas, const json_t *value)
{
    update_index(atlas);
    const Container *container = g_hash_table_lookup(atlas->index, value);
    if (!container) {
        g_error("the value is not a container of this document");
    }
    return *container;
}

/* As far as the text is sound. */
static void list_entries(const Atlas *atlas, size_t offset, Map *map)
{
    Scanner scanner;
    scanner_start(&scanner, atlas->text.data, offset, atlas->text.size);
    scanner_next(&scanner);
    for (;;) {
        const Token first = scanner_next(&scanner);
        if (first.kind == TOKEN_CLOSE || first.kind == TOKEN_FAULT) {
            return;
        }
        const AtlasEntry entry = {first, first.kind == TOKEN_KEY ? scanner_next(&scanner) : first};
        LIST_PUSH(atlas->arena, map->entries, entry);
        if (scanner_skip(&scanner, entry.value).kind == TOKEN_FAULT) {
            return;
        }
    }
}

static Map *map_of(Atlas *atlas, const json_t *value)
{
    const size_t offset = atlas_container(atlas, value).offset;
    Map *map = g_hash_table_lookup(atlas->maps, value);
    if (!map) {
        map = ARENA_NEW(atlas->arena, Map);
        list_entries(atlas, offset, map);
        g_hash_table_insert(atlas->maps, (json_t *)value, map);
    }
    return map;
}

static GHashTable *index_keys(const Atlas *atlas, const Map *map)
{
    GHashTable *by_key = arena_table(atlas->arena);
    GString *key = g_string_new(NULL);
    LIST_EACH (entry, map->entries) {
        scanner_decode(atlas->text.data, entry->key, key);
        if (!g_hash_table_contains(by_key, key->str)) {
            g_hash_table_insert(by_key, arena_strdup(atlas->arena, key->str), entry);
        }
    }
    g_string_free(key, TRUE);
    return by_key;
}

const AtlasEntry *atlas_member(Atlas *atlas, const json_t *object, const char *key)
{
    if (!json_is_object(object)) {
        return NULL;
    }
    Map *map = map_of(atlas, object);
    map->by_key = map->by_key ? map->by_key : index_keys(atlas, map);
    return g_hash_table_lookup(map->by_key, key);
}

const AtlasEntry *atlas_element(Atlas *atlas, const json_t *array, size_t index)
{
    const Map *map = map_of(atlas, array);
    return index < map->entries.count ? &map->entries.items[index] : NULL;
}
