/* The table of keywords: where each exists, how it is read, and how it is checked. */
#ifndef VALIDATE_KEYWORDS_H
#define VALIDATE_KEYWORDS_H

#include "validate/node.h"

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
