/*
 * Where a document's containers, members and elements are in its text. A part is mapped when it is
 * first asked for, so a sound file pays nothing, and one with many faults is scanned once.
 */
#ifndef BASE_ATLAS_H
#define BASE_ATLAS_H

#include "base/scanner.h"

#include <jansson.h>

typedef struct Atlas Atlas;

/* Where an object or array starts, and what it is in its parent. */
typedef struct {
    const json_t *value;
    const json_t *parent; /* NULL for the root */
    size_t offset;
    size_t step; /* in an array, the index; in an object, the offset of the key */
} Container;

/* The first token of a member's key and of its value. An element has only the second. */
typedef struct {
    Token key;
    Token value;
} AtlasEntry;

Atlas *atlas_new(Arena *arena, Bytes text);

/* The parser tells of each container as it opens. */
void atlas_add(Atlas *atlas, Container container);

/* `value` must have been added. */
Container atlas_container(Atlas *atlas, const json_t *value);

/* NULL if there is no such member or element. Of duplicate keys, the first. */
const AtlasEntry *atlas_member(Atlas *atlas, const json_t *object, const char *key);
const AtlasEntry *atlas_element(Atlas *atlas, const json_t *array, size_t index);

#endif
