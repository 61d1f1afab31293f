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

typedef struct Operand Operand;
typedef struct Visit Visit;

/* Fills in the check. False if there is nothing to check, or the operand is not sound. */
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

#endif
