/*
 * Where a value of a document is in its text, and complaints about it. A location costs nothing to
 * make: its line, column and pointer are worked out only when there is something to say about it.
 */
#include "base/hash.h"
#include "base/hash_index.h"
#include "syntax/document.h"
#include "syntax/json_index.h"
#include "syntax/json_pointer.h"

enum {
    LONGEST_STATED = 200
};

/* What is directly in a container. */
typedef struct {
    LIST(JsonIndexEntry) entries;
    GHashTable *by_key;
} Map;

struct JsonIndex {
    Arena *arena;
    Bytes text;
    LIST(Container) containers;
    HashIndex by_value; /* of those; brought up to date when it is needed */
    GHashTable *maps;   /* from a value to its Map; NULL until it is needed */
    bool is_recorded;   /* the text is not JSON, and the maps are whole from the start */
    Token root;         /* if so */
};

JsonIndex *index_new(Arena *arena, Bytes text, const Token *root)
{
    return ARENA_COPY(arena, JsonIndex,
                      {arena, text, .by_value.arena = arena, .is_recorded = root != NULL,
                       .root = root ? *root : (Token){0}});
}

void index_add(JsonIndex *json_index, Container container)
{
    LIST_APPEND(json_index->arena, json_index->containers, container);
}

static HashProbe probe_for(const JsonIndex *json_index, const json_t *value)
{
    return hash_probe(&json_index->by_value, (uint32_t)hash_mix(0, (uintptr_t)value));
}

/* `value` must have been added. */
static Container index_container(JsonIndex *json_index, const json_t *value)
{
    const Container *containers = json_index->containers.items;
    /* The parser complains too, and then goes on to add more. */
    for (size_t i = json_index->by_value.count; i < json_index->containers.count; i++) {
        const HashProbe probe = probe_for(json_index, containers[i].value);
        hash_probe_insert(&probe, i);
    }
    for (HashProbe probe = probe_for(json_index, value); hash_probe_next(&probe);) {
        if (containers[probe.number].value == value) {
            return containers[probe.number];
        }
    }
    g_error("the value is not a container of this document");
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
    json_index->maps = json_index->maps ? json_index->maps : arena_address_table(json_index->arena);
    Map *map = g_hash_table_lookup(json_index->maps, value);
    if (!map) {
        map = ARENA_NEW(json_index->arena, Map);
        if (json_index->is_recorded) {
            map->by_key = json_is_object(value) ? arena_table(json_index->arena) : NULL;
        } else {
            list_entries(json_index, index_container(json_index, value).offset, map);
        }
        g_hash_table_insert(json_index->maps, (json_t *)value, map);
    }
    return map;
}

static GHashTable *index_keys(const JsonIndex *json_index, const Map *map)
{
    GHashTable *by_key = arena_table(json_index->arena);
    g_autoptr(GString) key = g_string_new(NULL);
    LIST_EACH (entry, map->entries) {
        scanner_decode(json_index->text.data, entry->key, key);
        if (!g_hash_table_contains(by_key, key->str)) {
            g_hash_table_insert(by_key, arena_strdup(json_index->arena, key->str), entry);
        }
    }
    return by_key;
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

/* The key of a container that is a member of an object. */
static const char *index_key(Arena *arena, const JsonIndex *json_index, Container container)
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

/* NULL for a container itself, and for what it lacks. Of duplicate keys, the first. */
static const JsonIndexEntry *find_entry(JsonIndex *json_index, Location place)
{
    if (place.kind == LOCATION_ELEMENT) {
        const Map *map = map_of(json_index, place.container);
        return place.index < map->entries.count ? &map->entries.items[place.index] : NULL;
    }
    if (place.kind == LOCATION_CONTAINER || !json_is_object(place.container)) {
        return NULL;
    }
    Map *map = map_of(json_index, place.container);
    map->by_key = map->by_key ? map->by_key : index_keys(json_index, map);
    return g_hash_table_lookup(map->by_key, place.key);
}

Token location_span(const Document *document, Location place)
{
    JsonIndex *json_index = document->json_index;
    if (place.kind == LOCATION_ROOT) {
        return json_index->is_recorded ? json_index->root : token_at(json_index, document->start);
    }
    const JsonIndexEntry *entry = find_entry(json_index, place);
    if (entry) {
        return place.kind == LOCATION_KEY ? entry->key : entry->value;
    }
    const size_t offset = index_container(json_index, place.container).offset;
    return (Token){.kind = json_is_object(place.container) ? TOKEN_OBJECT : TOKEN_ARRAY,
                   .start = offset,
                   .end = offset + 1};
}

const char *location_spelling(Arena *arena, const Document *document, Location place)
{
    const Token span = location_span(document, place);
    return arena_strndup(arena, document->source->text.data + span.start, span.end - span.start);
}

static void append_container(Arena *arena, GString *pointer, const Document *document,
                             const json_t *value)
{
    const Container container = index_container(document->json_index, value);
    if (!container.parent) {
        return;
    }
    append_container(arena, pointer, document, container.parent);
    if (json_is_array(container.parent)) {
        g_string_append_printf(pointer, "/%zu", container.step);
        return;
    }
    pointer_append(pointer, index_key(arena, document->json_index, container));
}

const char *location_pointer(Arena *arena, const Document *document, Location place)
{
    GString *pointer = arena_string(arena);
    if (place.kind != LOCATION_ROOT) {
        append_container(arena, pointer, document, place.container);
    }
    if (place.kind == LOCATION_ELEMENT) {
        g_string_append_printf(pointer, "/%zu", place.index);
    } else if (place.kind == LOCATION_MEMBER || place.kind == LOCATION_KEY) {
        pointer_append(pointer, place.key);
    }
    return pointer->str;
}

G_GNUC_PRINTF(5, 0)
static void report(const Document *document, Location place, Rule rule, const char *expected,
                   const char *format, va_list arguments)
{
    if (diagnostics_overflow(document->diagnostics, rule)) {
        return;
    }
    g_autoptr(Arena) scratch = arena_new();
    const Source *source = document->source;
    const Token span = location_span(document, place);
    Diagnostic diagnostic = {
        .rule = rule,
        .file = source->name,
        .position = source_position(scratch, source, span.start),
        .pointer = location_pointer(scratch, document, place),
        .message = arena_vprintf(scratch, format, arguments),
        .expected = expected,
    };
    if (expected && span.kind != TOKEN_OBJECT && span.kind != TOKEN_ARRAY) {
        diagnostic.stated =
            text_excerpt(scratch, location_spelling(scratch, document, place), LONGEST_STATED);
    }
    diagnostics_add(document->diagnostics, &diagnostic);
}

void location_report(const Document *document, Location place, Rule rule, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(document, place, rule, NULL, format, arguments);
    va_end(arguments);
}

void location_mismatch(const Document *document, Location place, Rule rule, const char *expected,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(document, place, rule, expected, format, arguments);
    va_end(arguments);
}
