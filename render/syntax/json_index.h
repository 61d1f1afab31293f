/*
 * Where a document's containers, members and elements are in its text. A part is mapped when it is
 * first asked for, so a valid file pays nothing, and one with many faults is scanned once.
 */
#ifndef SYNTAX_JSON_INDEX_H
#define SYNTAX_JSON_INDEX_H

#include "syntax/scanner.h"

#include <jansson.h>

typedef struct JsonIndex JsonIndex;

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
} JsonIndexEntry;

/* `root` is NULL for JSON. Other text cannot be scanned later, so its parser gives that token. */
JsonIndex *index_new(Arena *arena, Bytes text, const Token *root);

/* The parser tells of each container as it opens. */
void index_add(JsonIndex *json_index, Container container);

/*
 * Unless the text is JSON, its parser also tells of each entry of an added container, in order.
 * `key` is borrowed, and NULL for an element.
 */
void index_record(JsonIndex *json_index, const json_t *container, const char *key,
                  JsonIndexEntry entry);

#endif
