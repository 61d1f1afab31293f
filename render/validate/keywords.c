/* The table of keywords. */
#include "validate/node.h"

#include <string.h>

#define VOCABULARY_FORMAT (VOCABULARY_FORMAT_ANNOTATION | VOCABULARY_FORMAT_ASSERTION)

/* In that vocabulary of draft 2020-12, and in draft 7. */
#define BOTH(vocabulary) (VOCABULARY_##vocabulary | VOCABULARY_DRAFT_7)

// clang-format off
const Keyword keyword_table[] = {
    [KEYWORD_TYPE] = {"type", BOTH(VALIDATION),
        TYPE_STRING | TYPE_ARRAY, read_types, TYPE_ANY, check_type},
    [KEYWORD_CONST] = {"const", BOTH(VALIDATION),
        TYPE_ANY, read_const, TYPE_ANY, check_enum},
    [KEYWORD_ENUM] = {"enum", BOTH(VALIDATION),
        TYPE_ARRAY, read_enum, TYPE_ANY, check_enum},
    [KEYWORD_MINIMUM] = {"minimum", BOTH(VALIDATION),
        TYPE_NUMBER, read_number, TYPE_NUMBER, check_bound},
    [KEYWORD_MAXIMUM] = {"maximum", BOTH(VALIDATION),
        TYPE_NUMBER, read_number, TYPE_NUMBER, check_bound},
    [KEYWORD_EXCLUSIVE_MINIMUM] = {"exclusiveMinimum", BOTH(VALIDATION),
        TYPE_NUMBER, read_number, TYPE_NUMBER, check_bound},
    [KEYWORD_EXCLUSIVE_MAXIMUM] = {"exclusiveMaximum", BOTH(VALIDATION),
        TYPE_NUMBER, read_number, TYPE_NUMBER, check_bound},
    [KEYWORD_MULTIPLE_OF] = {"multipleOf", BOTH(VALIDATION),
        TYPE_NUMBER, read_unit, TYPE_NUMBER, check_multiple},
    [KEYWORD_MIN_LENGTH] = {"minLength", BOTH(VALIDATION),
        TYPE_INTEGER, read_count, TYPE_STRING, check_least_size},
    [KEYWORD_MAX_LENGTH] = {"maxLength", BOTH(VALIDATION),
        TYPE_INTEGER, read_count, TYPE_STRING, check_most_size},
    [KEYWORD_PATTERN] = {"pattern", BOTH(VALIDATION),
        TYPE_STRING, read_pattern, TYPE_STRING, check_pattern},
    [KEYWORD_FORMAT] = {"format", BOTH(FORMAT),
        TYPE_STRING, read_format, TYPE_STRING, check_format},
    [KEYWORD_MIN_ITEMS] = {"minItems", BOTH(VALIDATION),
        TYPE_INTEGER, read_count, TYPE_ARRAY, check_least_size},
    [KEYWORD_MAX_ITEMS] = {"maxItems", BOTH(VALIDATION),
        TYPE_INTEGER, read_count, TYPE_ARRAY, check_most_size},
    [KEYWORD_MIN_PROPERTIES] = {"minProperties", BOTH(VALIDATION),
        TYPE_INTEGER, read_count, TYPE_OBJECT, check_least_size},
    [KEYWORD_MAX_PROPERTIES] = {"maxProperties", BOTH(VALIDATION),
        TYPE_INTEGER, read_count, TYPE_OBJECT, check_most_size},
    [KEYWORD_REQUIRED] = {"required", BOTH(VALIDATION),
        TYPE_ARRAY, read_required, TYPE_OBJECT, check_required},
    [KEYWORD_DEPENDENT_REQUIRED] = {"dependentRequired", VOCABULARY_VALIDATION,
        TYPE_OBJECT, read_key_lists, TYPE_OBJECT, check_dependencies},
    [KEYWORD_REF] = {"$ref", BOTH(CORE),
        TYPE_STRING, read_reference, TYPE_ANY, check_reference},
    [KEYWORD_DYNAMIC_REF] = {"$dynamicRef", VOCABULARY_CORE,
        TYPE_STRING, read_reference, TYPE_ANY, check_reference},
    [KEYWORD_ALL_OF] = {"allOf", BOTH(APPLICATOR),
        TYPE_ARRAY, read_schemas, TYPE_ANY, check_all_of},
    [KEYWORD_PREFIX_ITEMS] = {"prefixItems", VOCABULARY_APPLICATOR,
        TYPE_ARRAY, read_schemas, TYPE_ARRAY, check_prefix_items},
    [KEYWORD_ITEMS] = {"items", VOCABULARY_APPLICATOR,
        TYPE_SCHEMA, read_schema, TYPE_ARRAY, check_items},
    [KEYWORD_DRAFT_7_ITEMS] = {"items", VOCABULARY_DRAFT_7,
        TYPE_SCHEMA | TYPE_ARRAY, read_draft_7_items, TYPE_NONE, NULL},
    [KEYWORD_ADDITIONAL_ITEMS] = {"additionalItems", VOCABULARY_DRAFT_7,
        TYPE_SCHEMA, read_schema, TYPE_ARRAY, check_additional_items},
    [KEYWORD_CONTAINS] = {"contains", BOTH(APPLICATOR),
        TYPE_SCHEMA, read_schema, TYPE_ARRAY, check_contains},
    [KEYWORD_MIN_CONTAINS] = {"minContains", VOCABULARY_VALIDATION,
        TYPE_INTEGER, read_count, TYPE_NONE, NULL},
    [KEYWORD_MAX_CONTAINS] = {"maxContains", VOCABULARY_VALIDATION,
        TYPE_INTEGER, read_count, TYPE_NONE, NULL},
    [KEYWORD_UNIQUE_ITEMS] = {"uniqueItems", BOTH(VALIDATION),
        TYPE_BOOLEAN, read_flag, TYPE_ARRAY, check_unique_items},
    [KEYWORD_PROPERTY_NAMES] = {"propertyNames", BOTH(APPLICATOR),
        TYPE_SCHEMA, read_schema, TYPE_OBJECT, check_key_names},
    [KEYWORD_PROPERTIES] = {"properties", BOTH(APPLICATOR),
        TYPE_OBJECT, read_properties, TYPE_OBJECT, check_properties},
    [KEYWORD_PATTERN_PROPERTIES] = {"patternProperties", BOTH(APPLICATOR),
        TYPE_OBJECT, read_pattern_map, TYPE_OBJECT, check_pattern_keys},
    [KEYWORD_ADDITIONAL_PROPERTIES] = {"additionalProperties", BOTH(APPLICATOR),
        TYPE_SCHEMA, read_schema, TYPE_OBJECT, check_additional_keys},
    [KEYWORD_DEPENDENT_SCHEMAS] = {"dependentSchemas", VOCABULARY_APPLICATOR,
        TYPE_OBJECT, read_schema_map, TYPE_OBJECT, check_dependencies},
    [KEYWORD_DEPENDENCIES] = {"dependencies", VOCABULARY_DRAFT_7,
        TYPE_OBJECT, read_dependencies, TYPE_OBJECT, check_dependencies},
    [KEYWORD_ANY_OF] = {"anyOf", BOTH(APPLICATOR),
        TYPE_ARRAY, read_schemas, TYPE_ANY, check_any_of},
    [KEYWORD_ONE_OF] = {"oneOf", BOTH(APPLICATOR),
        TYPE_ARRAY, read_schemas, TYPE_ANY, check_one_of},
    [KEYWORD_NOT] = {"not", BOTH(APPLICATOR),
        TYPE_SCHEMA, read_schema, TYPE_ANY, check_not},
    [KEYWORD_IF] = {"if", BOTH(APPLICATOR),
        TYPE_SCHEMA, read_schema, TYPE_ANY, check_if},
    [KEYWORD_THEN] = {"then", BOTH(APPLICATOR),
        TYPE_SCHEMA, read_schema, TYPE_NONE, NULL},
    [KEYWORD_ELSE] = {"else", BOTH(APPLICATOR),
        TYPE_SCHEMA, read_schema, TYPE_NONE, NULL},
    [KEYWORD_UNEVALUATED_ITEMS] = {"unevaluatedItems", VOCABULARY_UNEVALUATED,
        TYPE_SCHEMA, read_schema, TYPE_ARRAY, check_unevaluated_items},
    [KEYWORD_UNEVALUATED_PROPERTIES] = {"unevaluatedProperties", VOCABULARY_UNEVALUATED,
        TYPE_SCHEMA, read_schema, TYPE_OBJECT, check_unevaluated_keys},

    {"$schema",          BOTH(CORE),           TYPE_STRING,  NULL,                TYPE_NONE, NULL},
    {"$id",              BOTH(CORE),           TYPE_STRING,  NULL,                TYPE_NONE, NULL},
    {"$anchor",          VOCABULARY_CORE,      TYPE_STRING,  read_anchor,         TYPE_NONE, NULL},
    {"$dynamicAnchor",   VOCABULARY_CORE,      TYPE_STRING,  read_dynamic_anchor, TYPE_NONE, NULL},
    {"$vocabulary",      VOCABULARY_CORE,      TYPE_OBJECT,  NULL,                TYPE_NONE, NULL},
    {"$comment",         BOTH(CORE),           TYPE_STRING,  NULL,                TYPE_NONE, NULL},
    {"$defs",            VOCABULARY_CORE,      TYPE_OBJECT,  read_schema_map,     TYPE_NONE, NULL},
    {"definitions",      BOTH(CORE),           TYPE_OBJECT,  read_schema_map,     TYPE_NONE, NULL},
    {"title",            BOTH(META_DATA),      TYPE_STRING,  NULL,                TYPE_NONE, NULL},
    {"description",      BOTH(META_DATA),      TYPE_STRING,  NULL,                TYPE_NONE, NULL},
    {"examples",         BOTH(META_DATA),      TYPE_ARRAY,   NULL,                TYPE_NONE, NULL},
    {"deprecated",       VOCABULARY_META_DATA, TYPE_BOOLEAN, NULL,                TYPE_NONE, NULL},
    {"readOnly",         BOTH(META_DATA),      TYPE_BOOLEAN, NULL,                TYPE_NONE, NULL},
    {"writeOnly",        BOTH(META_DATA),      TYPE_BOOLEAN, NULL,                TYPE_NONE, NULL},
    {"contentEncoding",  BOTH(CONTENT),        TYPE_STRING,  NULL,                TYPE_NONE, NULL},
    {"contentMediaType", BOTH(CONTENT),        TYPE_STRING,  NULL,                TYPE_NONE, NULL},
    {"contentSchema",    VOCABULARY_CONTENT,   TYPE_SCHEMA,  read_schema,         TYPE_NONE, NULL},
};
// clang-format on

const Keyword *keyword_lookup(const char *name, Dialect dialect)
{
    for (size_t i = 0; i < G_N_ELEMENTS(keyword_table); i++) {
        const Keyword *keyword = &keyword_table[i];
        if ((keyword->vocabularies & dialect) && strcmp(keyword->name, name) == 0) {
            return keyword;
        }
    }
    return NULL;
}
