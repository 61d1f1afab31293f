#include "syntax/json_index.h"

enum {
    /* Growing lists would leave as much again behind them, and a large report has millions. */
    MOST_IN_BLOCK = 4096
};

typedef struct TokenBlock TokenBlock;

struct TokenBlock {
    TokenBlock *earlier;
    size_t count;
    size_t capacity;
    size_t indexed; /* how many of them are in the index */
    Container *containers;
};

/* What is directly in a container. */
typedef struct {
    LIST(JsonIndexEntry) entries;
    GHashTable *by_key;
} Map;

struct JsonIndex {
    Arena *arena;
    Bytes text;
    TokenBlock *latest;
    GHashTable *index; /* from a value to its Container; NULL until it is needed */
    GHashTable *maps;  /* from a value to its Map */
    bool is_recorded;  /* the text is not JSON, and the maps are whole from the start */
    Token root;        /* if so */
};

JsonIndex *index_new(Arena *arena, Bytes text)
{
    return ARENA_COPY(arena, JsonIndex, {.arena = arena, .text = text});
}

void index_add(JsonIndex *json_index, Container container)
{
    TokenBlock *full = json_index->latest;
    if (!full || full->count == full->capacity) {
        const size_t capacity = full ? MIN(2 * full->capacity, MOST_IN_BLOCK) : 2;
        json_index->latest = ARENA_NEW(json_index->arena, TokenBlock);
        *json_index->latest =
            (TokenBlock){.earlier = full,
                         .capacity = capacity,
                         .containers = ARENA_ARRAY(json_index->arena, Container, capacity)};
    }
    json_index->latest->containers[json_index->latest->count++] = container;
}

/* The parser complains too, and then goes on to add more. */
static void update_index(JsonIndex *json_index)
{
    if (!json_index->index) {
        json_index->index = arena_address_table(json_index->arena);
        json_index->maps = arena_address_table(json_index->arena);
    }
    for (TokenBlock *block = json_index->latest; block && block->indexed < block->count;
         block = block->earlier) {
        while (block->indexed < block->count) {
            Container *container = &block->containers[block->indexed++];
            g_hash_table_insert(json_index->index, (json_t *)container->value, container);
        }
    }
}

Container index_container(JsonIndex *json_index, const json_t *value)
{
    update_index(json_index);
    const Container *container = g_hash_table_lookup(json_index->index, value);
    if (!container) {
        g_error("the value is not a container of this document");
    }
    return *container;
}

/* As far as the text is valid. */
static void list_entries(const JsonIndex *json_index, size_t offset, Map *map)
{
    Scanner scanner;
    scanner_start(&scanner, json_index->text.data, offset, json_index->text.size);
    scanner_next(&scanner);
    for (;;) {
        const Token first = scanner_next(&scanner);
        if (first.kind == TOKEN_CLOSE || first.kind == TOKEN_FAULT) {
            return;
        }
        const JsonIndexEntry entry = {first,
                                      first.kind == TOKEN_KEY ? scanner_next(&scanner) : first};
        LIST_PUSH(json_index->arena, map->entries, entry);
        if (scanner_skip(&scanner, entry.value).kind == TOKEN_FAULT) {
            return;
        }
    }
}

static Map *map_of(JsonIndex *json_index, const json_t *value)
{
    const size_t offset = index_container(json_index, value).offset;
    Map *map = g_hash_table_lookup(json_index->maps, value);
    if (!map) {
        map = ARENA_NEW(json_index->arena, Map);
        if (json_index->is_recorded) {
            map->by_key = json_is_object(value) ? arena_table(json_index->arena) : NULL;
        } else {
            list_entries(json_index, offset, map);
        }
        g_hash_table_insert(json_index->maps, (json_t *)value, map);
    }
    return map;
}

static GHashTable *index_keys(const JsonIndex *json_index, const Map *map)
{
    GHashTable *by_key = arena_table(json_index->arena);
    GString *key = g_string_new(NULL);
    LIST_EACH (entry, map->entries) {
        scanner_decode(json_index->text.data, entry->key, key);
        if (!g_hash_table_contains(by_key, key->str)) {
            g_hash_table_insert(by_key, arena_strdup(json_index->arena, key->str), entry);
        }
    }
    g_string_free(key, TRUE);
    return by_key;
}

const JsonIndexEntry *index_member(JsonIndex *json_index, const json_t *object, const char *key)
{
    if (!json_is_object(object)) {
        return NULL;
    }
    Map *map = map_of(json_index, object);
    map->by_key = map->by_key ? map->by_key : index_keys(json_index, map);
    return g_hash_table_lookup(map->by_key, key);
}

const JsonIndexEntry *index_element(JsonIndex *json_index, const json_t *array, size_t index)
{
    const Map *map = map_of(json_index, array);
    return index < map->entries.count ? &map->entries.items[index] : NULL;
}

void index_record_root(JsonIndex *json_index, Token root)
{
    json_index->is_recorded = true;
    json_index->root = root;
}

void index_record(JsonIndex *json_index, const json_t *container, const char *key,
                  JsonIndexEntry entry)
{
    Map *map = map_of(json_index, container);
    if (key) {
        JsonIndexEntry *member = ARENA_COPY(json_index->arena, JsonIndexEntry, entry);
        g_hash_table_insert(map->by_key, (char *)key, member);
    } else {
        LIST_PUSH(json_index->arena, map->entries, entry);
    }
}

static Token token_at(const JsonIndex *json_index, size_t offset)
{
    Scanner scanner;
    scanner_start(&scanner, json_index->text.data, offset, json_index->text.size);
    return scanner_next(&scanner);
}

Token index_root_token(const JsonIndex *json_index, size_t start)
{
    return json_index->is_recorded ? json_index->root : token_at(json_index, start);
}

Token index_container_token(JsonIndex *json_index, const json_t *value)
{
    const size_t offset = index_container(json_index, value).offset;
    return (Token){json_is_object(value) ? TOKEN_OBJECT : TOKEN_ARRAY, offset, offset + 1};
}

const char *index_key(Arena *arena, const JsonIndex *json_index, Container container)
{
    if (!json_index->is_recorded) {
        GString *decoded = arena_string(arena);
        scanner_decode(json_index->text.data, token_at(json_index, container.step), decoded);
        return decoded->str;
    }
    const char *key;
    const json_t *value;
    json_object_foreach ((json_t *)container.parent, key, value) {
        if (value == container.value) {
            return key;
        }
    }
    g_assert_not_reached();
}
