/* Missing and unexpected keys. A misspelt key is both at once, and gets one message. */
#include "validate/describe.h"
#include "validate/visit.h"

enum {
    MOST_KEYS_TO_GUESS_FROM = 1000
};

/* The schemas known to apply to the visited object: the open ones, and their parts. */
static SchemaNodes applicable_nodes(const Visit *visit)
{
    Arena *arena = visit->run->arena;
    SchemaNodes nodes = {0};
    for (const Visit *open = visit; open && open->place == visit->place; open = open->outer) {
        const SchemaNodes parts = node_parts(arena, open->node);
        LIST_EXTEND(arena, nodes, parts);
    }
    return nodes;
}

static bool any_declares(const Visit *visit, const SchemaNodes *nodes, const char *key)
{
    LIST_EACH (node, *nodes) {
        if (node_declares(visit, *node, key)) {
            return true;
        }
    }
    return false;
}

/* The key that was probably meant to be `missing`: one for which the schema has no other use. */
static const char *find_misspelling(const Visit *visit, const char *missing,
                                    const Strings *required)
{
    if (json_object_size(visit->value) > MOST_KEYS_TO_GUESS_FROM) {
        return NULL;
    }
    const SchemaNodes nodes = applicable_nodes(visit);
    g_autoptr(Arena) scratch = arena_new();
    Strings strays = {0};
    const char *key;
    const json_t *value;
    json_object_foreach (visit->value, key, value) {
        if (text_equal(text_nearest(key, required), missing) && !any_declares(visit, &nodes, key)) {
            LIST_PUSH(scratch, strays, key);
        }
    }
    return text_nearest(missing, &strays);
}

bool fault_missing_key(const Visit *visit, const char *key, const Strings *required,
                       const char *cause)
{
    if (!faults_are_heard(visit, RULE_KEY_MISSING)) {
        return false;
    }
    Arena *arena = visit->run->arena;
    const char *name = describe_key(arena, key);
    const char *message = cause ? arena_printf(arena, "lacks the key %s, which %s requires", name,
                                               describe_key(arena, cause))
                                : arena_printf(arena, "lacks the required key %s", name);
    const char *misspelt = find_misspelling(visit, key, required);
    if (!misspelt) {
        return fault_at(visit, *visit->place, RULE_KEY_MISSING, name, "%s", message);
    }
    if (visit->mode == MODE_REPORT) {
        g_hash_table_add(visit->run->misspelt, (char *)misspelt);
    }
    return fault_at(visit, location_key(visit->value, misspelt), RULE_KEY_MISSING, name,
                    "the object %s; did you mean %s instead of %s?", message, name,
                    describe_key(arena, misspelt));
}

/* The keys that the schema names and allows, and that the object does not have yet. */
static Strings unused_keys(const Visit *visit)
{
    const SchemaNodes nodes = applicable_nodes(visit);
    Strings keys = {0};
    LIST_EACH (node, nodes) {
        const KeywordCheck *properties = node_find(*node, KEYWORD_PROPERTIES);
        for (size_t i = 0; properties && i < properties->entries.list.count; i++) {
            const SchemaEntry *entry = &properties->entries.list.items[i];
            if (!node_is_false(entry->node) && !json_object_get(visit->value, entry->key)) {
                LIST_PUSH(visit->run->arena, keys, entry->key);
            }
        }
    }
    return keys;
}

bool fault_unexpected_key(const Visit *visit, const char *key)
{
    const bool blamed =
        visit->mode == MODE_REPORT && g_hash_table_contains(visit->run->misspelt, key);
    if (blamed || !faults_are_heard(visit, RULE_KEY_UNEXPECTED)) {
        return false;
    }
    Arena *arena = visit->run->arena;
    const Strings candidates = unused_keys(visit);
    return fault_at(visit, location_key(visit->value, key), RULE_KEY_UNEXPECTED, NULL,
                    "unexpected key %s%s", describe_key(arena, key),
                    describe_suggestion(arena, key, &candidates));
}
