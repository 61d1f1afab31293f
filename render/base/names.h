/* Distinct names, numbered in the order in which they were first added. Names are borrowed. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/hash_index.h"
#include "base/list.h"

typedef struct {
    Arena *arena;
    HashIndex index;
    GHashTable *repeats; /* by name: the last number that names_add_numbered gave it */

    Strings list;
} Names;

Names names_new(Arena *arena);

/* The name's number, which is the count before the call if it is new. */
size_t names_add(Names *names, const char *name);

/* The same, but a new name is copied. */
size_t names_add_copy(Names *names, const char *name);

/* Adds the name or, if it is taken, "name #2", "name #3" and so on. Returns what it added. */
const char *names_add_numbered(Names *names, const char *name);

/* `number` may be NULL. */
bool names_find(const Names *names, const char *name, size_t *number);

#endif
