/* The keywords about an object's keys and members. */
#include "validate/visit.h"

#include <string.h>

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

static bool key_matches(const Visit *visit, const SchemaEntry *entry, const char *key)
{
    return !visit->run->halted && visit_matches(visit, entry->pattern, (Bytes){key, strlen(key)});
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

bool node_declares(const Visit *visit, const SchemaNode *node, const char *key)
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
