/* Visits every key and string of a JSON or JSON Lines file, and knows where each one is. */
#ifndef SANITIZE_JSON_WALK_H
#define SANITIZE_JSON_WALK_H

#include "syntax/scanner.h"
#include "syntax/source.h"

typedef struct {
    Token opening;
    size_t count;     /* of the values so far */
    GString *key;     /* in an object, the latest key */
    GHashTable *seen; /* in an object, from each key so far to where it is in the text */
} Level;

typedef struct {
    Arena *arena;
    const Source *source;
    Diagnostics *diagnostics;
    Scanner scanner;
    bool by_line;
    bool is_sound;
    Level levels[SCANNER_MAX_DEPTH];
    size_t depth;
    Token token;   /* the key or string at hand */
    GString *text; /* and what it says */
} JsonWalk;

/* Faults go to `diagnostics`. That is NULL for a source that is known to be sound. */
JsonWalk *walk_new(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* False at the end, or at a fault. */
bool walk_next(JsonWalk *walk);

/* The key that the string is the value of or, if it is in arrays, that they are; or "". */
const char *walk_field(const JsonWalk *walk);

/* The latest key of the object that is `up` levels above the innermost one; or NULL. */
const char *walk_key_above(const JsonWalk *walk, size_t up);

/* RFC 6901; in JSON Lines, within the line. */
const char *walk_pointer(Arena *arena, const JsonWalk *walk);

/* Reads one character of a string as `text` has it: \u0000 is U+0001, so that C can hold it. */
gunichar walk_unescape(const char **at);

#endif
