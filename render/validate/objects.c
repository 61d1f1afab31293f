/* The keywords about an object's keys and members. */
#include "validate/describe.h"
#include "validate/visit.h"

enum {
    MOST_KEYS_TO_GUESS_FROM = 1000
};

/* A walk over the visited object, in the order of the file. */
typedef struct {
    const char *key; /* NULL at the end */
    size_t index;
} SchemaMember;

static SchemaMember first_member(const Visit *visit)
{
    return (SchemaMember){json_object_iter_key(json_object_iter(visit->value)), 0};
}

static SchemaMember next_member(const Visit *visit, SchemaMember member)
{
    const char *key = json_object_iter_key(
        json_object_iter_next(visit->value, json_object_key_to_iter(member.key)));
    return (SchemaMember){key, member.index + 1};
}

/* Until the end, or until the verdict in `valid` is all that anyone wants to know. */
// NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be parenthesised
#define EACH_MEMBER(member, visit, valid)                                                          \
    SchemaMember member = first_member(visit);                                                     \
    member.key &&visit_goes_on(visit, valid);                                                      \
    member = next_member(visit, member)
// NOLINTEND(bugprone-macro-parentheses)

static bool key_matches(const Visit *visit, const SchemaEntry *entry, const char *key)
{
    return !visit->run->halted && visit_matches(visit, entry->pattern, bytes_of_text(key));
}

/* Whether `properties` or `patternProperties` of the node covers the key. */
static bool node_declares(const Visit *visit, const SchemaNode *node, const char *key)
{
    const KeywordCheck *named = node_find(node, KEYWORD_PROPERTIES);
    if (named && g_hash_table_contains(named->entries.nodes, key)) {
        return true;
    }
    const KeywordCheck *patterned = node_find(node, KEYWORD_PATTERN_PROPERTIES);
    for (size_t i = 0; patterned && i < patterned->entries.list.count; i++) {
        if (key_matches(visit, &patterned->entries.list.items[i], key)) {
            return true;
        }
    }
    return false;
}

/* Missing and unexpected keys. A misspelt key is both at once, and gets one message. */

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

/* `key` is one of `required`. `cause` is the key whose presence requires them, or NULL. */
static bool fault_missing_key(const Visit *visit, const char *key, const Strings *required,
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

static bool fault_unexpected_key(const Visit *visit, const char *key)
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

static bool visit_member(const Visit *visit, const SchemaNode *node, SchemaMember member)
{
    visit_mark(visit, member.index, member.index + 1);
    if (node_is_false(node)) {
        return fault_unexpected_key(visit, member.key);
    }
    const Location place = location_member(visit->value, member.key);
    json_t *value = json_object_iter_value(json_object_key_to_iter(member.key));
    return visit_child(visit, node, value, &place, visit->mode);
}

static bool require(const Visit *visit, const Strings *keys, const char *cause)
{
    bool valid = true;
    for (size_t i = 0; i < keys->count && visit_goes_on(visit, valid); i++) {
        if (!json_object_get(visit->value, keys->items[i])) {
            valid = fault_missing_key(visit, keys->items[i], keys, cause);
        }
    }
    return valid;
}

bool check_required(const Visit *visit, const KeywordCheck *check)
{
    return require(visit, &check->keys, NULL);
}

bool check_dependencies(const Visit *visit, const KeywordCheck *check)
{
    bool valid = true;
    LIST_EACH (entry, check->entries.list) {
        if (visit_goes_on(visit, valid) && json_object_get(visit->value, entry->key)) {
            valid &= entry->node ? visit_also(visit, entry->node)
                                 : require(visit, &entry->required, entry->key);
        }
    }
    return valid;
}

bool check_key_names(const Visit *visit, const KeywordCheck *check)
{
    bool valid = true;
    for (EACH_MEMBER(member, visit, valid)) {
        const Location place = location_key(visit->value, member.key);
        json_t *name = json_string_nocheck(member.key);
        valid &= visit_child(visit, check->node, name, &place, visit->mode);
        json_decref(name);
    }
    return valid;
}

bool check_properties(const Visit *visit, const KeywordCheck *check)
{
    bool valid = true;
    for (EACH_MEMBER(member, visit, valid)) {
        const SchemaNode *node = g_hash_table_lookup(check->entries.nodes, member.key);
        if (node) {
            valid &= visit_member(visit, node, member);
        }
    }
    return valid;
}

bool check_pattern_keys(const Visit *visit, const KeywordCheck *check)
{
    bool valid = true;
    for (EACH_MEMBER(member, visit, valid)) {
        LIST_EACH (entry, check->entries.list) {
            if (visit_goes_on(visit, valid) && key_matches(visit, entry, member.key)) {
                valid &= visit_member(visit, entry->node, member);
            }
        }
    }
    return valid;
}

bool check_additional_keys(const Visit *visit, const KeywordCheck *check)
{
    bool valid = true;
    for (EACH_MEMBER(member, visit, valid)) {
        if (!node_declares(visit, visit->node, member.key)) {
            valid &= visit_member(visit, check->node, member);
        }
    }
    return valid;
}

bool check_unevaluated_keys(const Visit *visit, const KeywordCheck *check)
{
    Evaluated coverage = coverage_start(visit);
    bool valid = true;
    for (EACH_MEMBER(member, visit, valid)) {
        if (!coverage_has(&coverage, member.index)) {
            valid &= visit_member(visit, check->node, member);
        }
    }
    return valid;
}
