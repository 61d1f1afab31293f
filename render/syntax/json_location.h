/*
 * Complaining about a value in a JSON document. A place costs nothing to make: its line, column
 * and pointer are worked out only when there is something to say about it.
 */
#ifndef SYNTAX_JSON_LOCATION_H
#define SYNTAX_JSON_LOCATION_H

#include "syntax/document.h"
#include "syntax/scanner.h"

typedef enum {
    LOCATION_ROOT,
    LOCATION_CONTAINER,
    LOCATION_MEMBER,
    LOCATION_KEY,
    LOCATION_ELEMENT,
} LocationKind;

/* Scalars such as null are shared in jansson, so a value is named by the container it is in. */
typedef struct {
    LocationKind kind;
    const json_t *container;
    const char *key;
    size_t index;
} Location;

static inline Location location_root(void)
{
    return (Location){.kind = LOCATION_ROOT};
}

/* An object or array itself. */
static inline Location location_of(const json_t *container)
{
    return (Location){.kind = LOCATION_CONTAINER, .container = container};
}

/* A member's value. If there is no such member, its pointer at the object's position. */
static inline Location location_member(const json_t *object, const char *key)
{
    return (Location){.kind = LOCATION_MEMBER, .container = object, .key = key};
}

static inline Location location_key(const json_t *object, const char *key)
{
    return (Location){.kind = LOCATION_KEY, .container = object, .key = key};
}

static inline Location location_element(const json_t *array, size_t index)
{
    return (Location){.kind = LOCATION_ELEMENT, .container = array, .index = index};
}

/* The first token of what stands there. */
Token location_span(const Document *document, Location place);

/* A scalar as the file has it. */
const char *location_spelling(Arena *arena, const Document *document, Location place);

/* RFC 6901; "" for the root. */
const char *location_pointer(Arena *arena, const Document *document, Location place);

void location_report(const Document *document, Location place, Rule rule, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Also records, for programs, what the file states there and what was `expected`. */
void location_mismatch(const Document *document, Location place, Rule rule, const char *expected,
                       const char *format, ...) G_GNUC_PRINTF(5, 6);

#endif
