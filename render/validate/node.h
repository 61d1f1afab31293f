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

/* keywords.c: where each keyword exists, how it is read, and how it is checked. */

/* A set of vocabularies. Draft 7 predates them, and counts as one. */
typedef enum {
    VOCABULARY_NONE = 0,
    VOCABULARY_DRAFT_7 = 1 << 0,
    VOCABULARY_CORE = 1 << 1,
    VOCABULARY_APPLICATOR = 1 << 2,
    VOCABULARY_UNEVALUATED = 1 << 3,
    VOCABULARY_VALIDATION = 1 << 4,
    VOCABULARY_META_DATA = 1 << 5,
    VOCABULARY_CONTENT = 1 << 6,
    VOCABULARY_FORMAT_ANNOTATION = 1 << 7,
    VOCABULARY_FORMAT_ASSERTION = 1 << 8,
} Dialect;

#define TYPE_SCHEMA (TYPE_OBJECT | TYPE_BOOLEAN)

typedef struct Operand Operand;
typedef struct Visit Visit;

/* Fills in the check. False if there is nothing to check, or the operand is not valid. */
typedef bool OperandReader(const Operand *operand, KeywordCheck *check);

/* Whether the visited value passes. */
typedef bool Checker(const Visit *visit, const KeywordCheck *check);

typedef struct {
    const char *name;
    Dialect vocabularies;
    Types operand_types;
    OperandReader *read; /* NULL if the operand's type is all that matters */
    Types applies_to;    /* values of other types pass */
    Checker *check;
} Keyword;

/* Indexed by KeywordId. The rows after KEYWORD_COUNT never leave a check. */
extern const Keyword keyword_table[];

/* NULL if the dialect has no such keyword. */
const Keyword *keyword_lookup(const char *name, Dialect dialect);

/* operands.c and links.c */

OperandReader read_types, read_const, read_enum, read_number, read_unit, read_count, read_flag,
    read_pattern, read_format, read_required, read_key_lists, read_schema, read_schemas,
    read_draft_7_items, read_schema_map, read_properties, read_pattern_map, read_dependencies;
OperandReader read_reference, read_anchor, read_dynamic_anchor;

/* scalars.c, arrays.c, objects.c and logic.c */

Checker check_type, check_enum, check_bound, check_multiple, check_least_size, check_most_size,
    check_pattern, check_format;
Checker check_prefix_items, check_items, check_additional_items, check_contains, check_unique_items,
    check_unevaluated_items;
Checker check_required, check_dependencies, check_key_names, check_properties, check_pattern_keys,
    check_additional_keys, check_unevaluated_keys;
Checker check_reference, check_all_of, check_any_of, check_one_of, check_not, check_if;

#endif
