/* A compiled schema: a graph of nodes, each a list of checks. Private to this folder. */
#ifndef VALIDATE_NODE_H
#define VALIDATE_NODE_H

#include "validate/format.h"
#include "validate/pattern.h"
#include "validate/schema.h"
#include "validate/value.h"

/*
 * In the order of evaluation: what is cheap or decisive first, `required` before the keywords
 * that would blame a misspelt key again, and unevaluated* after all that evaluate something.
 */
typedef enum {
    KEYWORD_TYPE,
    KEYWORD_CONST,
    KEYWORD_ENUM,
    KEYWORD_MINIMUM,
    KEYWORD_MAXIMUM,
    KEYWORD_EXCLUSIVE_MINIMUM,
    KEYWORD_EXCLUSIVE_MAXIMUM,
    KEYWORD_MULTIPLE_OF,
    KEYWORD_MIN_LENGTH,
    KEYWORD_MAX_LENGTH,
    KEYWORD_PATTERN,
    KEYWORD_FORMAT,
    KEYWORD_MIN_ITEMS,
    KEYWORD_MAX_ITEMS,
    KEYWORD_MIN_PROPERTIES,
    KEYWORD_MAX_PROPERTIES,
    KEYWORD_REQUIRED,
    KEYWORD_DEPENDENT_REQUIRED,
    KEYWORD_REF,
    KEYWORD_DYNAMIC_REF,
    KEYWORD_ALL_OF,
    KEYWORD_PREFIX_ITEMS,
    KEYWORD_ITEMS,
    KEYWORD_DRAFT_7_ITEMS,
    KEYWORD_ADDITIONAL_ITEMS,
    KEYWORD_CONTAINS,
    KEYWORD_MIN_CONTAINS,
    KEYWORD_MAX_CONTAINS,
    KEYWORD_UNIQUE_ITEMS,
    KEYWORD_PROPERTY_NAMES,
    KEYWORD_PROPERTIES,
    KEYWORD_PATTERN_PROPERTIES,
    KEYWORD_ADDITIONAL_PROPERTIES,
    KEYWORD_DEPENDENT_SCHEMAS,
    KEYWORD_DEPENDENCIES,
    KEYWORD_ANY_OF,
    KEYWORD_ONE_OF,
    KEYWORD_NOT,
    KEYWORD_IF,
    KEYWORD_THEN,
    KEYWORD_ELSE,
    KEYWORD_UNEVALUATED_ITEMS,
    KEYWORD_UNEVALUATED_PROPERTIES,
    KEYWORD_COUNT,
} KeywordId;

typedef struct SchemaNode SchemaNode;
typedef LIST(const SchemaNode *) SchemaNodes;

/* A file's root schema or one with an $id, and all under it up to the next $id. */
typedef struct SchemaResource SchemaResource;

typedef struct {
    const char *text; /* as written */
    const SchemaNode *target;
    const SchemaNodes *rivals; /* if dynamic, all that share the target's $dynamicAnchor */
} Reference;

/* One entry of a keyword that holds an object. Each keyword uses the fields that it needs. */
typedef struct {
    const char *key;
    const SchemaNode *node;
    const Pattern *pattern;
    Strings required;
} SchemaEntry;

typedef struct {
    LIST(SchemaEntry) list;
    GHashTable *nodes; /* by key; only for `properties` */
} SchemaEntries;

typedef struct {
    KeywordId keyword;
    union {
        Types types;
        JsonValues values;
        const json_t *number;
        size_t count;
        const Pattern *pattern;
        const StringFormat *format;
        Strings keys;
        const Reference *reference;
        const SchemaNode *node;
        SchemaNodes nodes;
        SchemaEntries entries;
    };
} KeywordCheck;

struct SchemaNode {
    const json_t *json;
    SchemaResource *resource;
    LIST(KeywordCheck) checks; /* in the order of KeywordId */
    Types tracked;             /* the types that an unevaluated* keyword here applies to */
};

struct Schema {
    const SchemaNode *root;
    size_t node_count;
};

/* NULL if the node has no such keyword. */
static inline const KeywordCheck *node_find(const SchemaNode *node, KeywordId keyword)
{
    LIST_EACH (check, node->checks) {
        if (check->keyword == keyword) {
            return check;
        }
    }
    return NULL;
}

static inline bool node_is_false(const SchemaNode *node)
{
    return json_is_false(node->json);
}

/* For messages. May be NULL. */
static inline const char *node_title(const SchemaNode *node)
{
    return json_string_value(json_object_get(node->json, "title"));
}

#endif
