/*
 * A JSON file as jansson values, each of which can be traced to its place in the file. The
 * arena owns the values. NaN and Infinity read as null, with a warning; an integer beyond 64 bits
 * reads as the nearest real. Equal strings and numbers may be one value, so change none.
 */
#ifndef SYNTAX_DOCUMENT_H
#define SYNTAX_DOCUMENT_H

#include "syntax/scanner.h"
#include "syntax/source.h"

#include <jansson.h>

typedef struct {
    const Source *source;
    size_t start; /* of the value in the source's text: 0, except in JSON Lines */
    json_t *root;
    Diagnostics *diagnostics; /* where complaints about this document go */
    struct JsonIndex *json_index;
    Diagnostics *repeats; /* of keys, which keep their first values; NULL if there are none */
} Document;

typedef LIST(const Document *) Documents;

/* NULL, with a diagnostic, unless the source is valid JSON. A NULL source passes through. */
const Document *document_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);
const Document *document_read(Arena *arena, const char *path, size_t limit,
                              Diagnostics *diagnostics);

/* The same, but keys that repeat are left for the caller to judge. */
const Document *document_parse_repeats(Arena *arena, const Source *source,
                                       Diagnostics *diagnostics);

/* Reports each repeated key under `rule`. */
void document_report_repeats(const Document *document, Rule rule);

/* The same for the one value between those offsets, whatever stands round it. */
const Document *document_parse_part(Arena *arena, const Source *source, size_t start, size_t end,
                                    Diagnostics *diagnostics);

/* One of the files in schema/ and templates/, which is known to be there. */
const Document *document_builtin(Arena *arena, const char *path, Diagnostics *diagnostics);

/* Moves `line`, which starts zeroed, to the next that is not blank. False at the end. */
bool document_next_line(const Source *source, Token *line);

/* As document_parse_part, but a repeated key is refused. */
const Document *document_parse_line(Arena *arena, const Source *source, size_t start, size_t end,
                                    Diagnostics *diagnostics);

/* JSON Lines: a document for each line that is not blank. None, unless all are valid. */
Documents document_parse_lines(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* Hands the caller's reference to the arena. NULL stays NULL. */
json_t *document_adopt(Arena *arena, json_t *value);

/* The value of a decimal number, as a document would have it. The caller owns it. */
json_t *document_number(const char *digits, size_t length);

/* A value as one line of JSON, cut to a length that suits a message. */
const char *document_quote(Arena *arena, const json_t *value);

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
