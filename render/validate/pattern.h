/* ECMA-262 regular expressions on PCRE2, with a bound on the work that matching may take. */
#ifndef VALIDATE_PATTERN_H
#define VALIDATE_PATTERN_H

#include "base/text.h"

typedef struct Pattern Pattern;

/* The working memory and the allowance of work for a series of searches. */
typedef struct Matcher Matcher;

typedef enum {
    MATCH_NONE,
    MATCH_FOUND,
    MATCH_RUNAWAY,
} Match;

/* Borrows `source`, which has a NUL after it. If it is not valid: NULL, and `fault` says why. */
const Pattern *pattern_compile(Arena *arena, Bytes source, const char **fault);
bool pattern_is_valid(Bytes source);
const char *pattern_excerpt(Arena *arena, const Pattern *pattern); /* for a message */

Matcher *matcher_new(Arena *arena);

/* Looks for the pattern anywhere in `subject`, which is valid UTF-8. */
Match matcher_search(Matcher *matcher, const Pattern *pattern, Bytes subject);

#endif
