/*
 * The values that a JSON pointer with wildcards leads to. A step of "*" stands for every member or
 * element, in the order of the file, and ".." for the container. Matches are in the arena.
 */
#ifndef SYNTAX_JSON_MATCH_H
#define SYNTAX_JSON_MATCH_H

#include "syntax/document.h"

typedef struct JsonMatch JsonMatch;

struct JsonMatch {
    const json_t *value;
    const JsonMatch *parent; /* NULL for the root */
    const char *key;         /* NULL in an array */
    size_t index;
    bool is_wild; /* a "*" chose it */
};

typedef LIST(const JsonMatch *) JsonMatches;

const JsonMatch *json_match_root(Arena *arena, const json_t *root);

/* `pointer` starts at `from`, and is empty or starts with a slash. */
JsonMatches json_match_all(Arena *arena, const JsonMatch *from, const char *pointer);

/* NULL if there is none. */
const JsonMatch *json_match_first(Arena *arena, const JsonMatch *from, const char *pointer);

/* Its key, or its index as text. */
const char *json_match_name(Arena *arena, const JsonMatch *match);

Location json_match_location(const JsonMatch *match);

#endif
