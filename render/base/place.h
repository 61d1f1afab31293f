/*
 * Complaining about a value in a JSON document. A place costs nothing to make: its line, column
 * and pointer are worked out only when there is something to say about it.
 */
#ifndef BASE_PLACE_H
#define BASE_PLACE_H

#include "base/document.h"
#include "base/scanner.h"

typedef enum {
    PLACE_ROOT,
    PLACE_CONTAINER,
    PLACE_MEMBER,
    PLACE_KEY,
    PLACE_ELEMENT,
} PlaceKind;

/* Scalars such as null are shared in jansson, so a value is named by the container it is in. */
typedef struct {
    PlaceKind kind;
    const json_t *container;
    const char *key;
    size_t index;
} Place;

static inline Place place_root(void)
{
    return (Place){.kind = PLACE_ROOT};
}

/* An object or array itself. */
static inline Place place_of(const json_t *container)
{
    return (Place){.kind = PLACE_CONTAINER, .container = container};
}

/* A member's value. If there is no such member, its pointer at the object's position. */
static inline Place place_member(const json_t *object, const char *key)
{
    return (Place){.kind = PLACE_MEMBER, .container = object, .key = key};
}

static inline Place place_key(const json_t *object, const char *key)
{
    return (Place){.kind = PLACE_KEY, .container = object, .key = key};
}

static inline Place place_element(const json_t *array, size_t index)
{
    return (Place){.kind = PLACE_ELEMENT, .container = array, .index = index};
}

/* The first token of what stands there. */
Token place_span(const Document *document, Place place);

/* RFC 6901; "" for the root. */
const char *place_pointer(Arena *arena, const Document *document, Place place);

void place_report(const Document *document, Place place, Rule rule, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Also records, for programs, what the file states there and what was `expected`. */
void place_mismatch(const Document *document, Place place, Rule rule, const char *expected,
                    const char *format, ...) G_GNUC_PRINTF(5, 6);

#endif
