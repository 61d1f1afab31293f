/* JSON to and from other programs. The arena owns the results. */
#ifndef RUN_JSON_VALUES_H
#define RUN_JSON_VALUES_H

#include "syntax/document.h"

/* NULL unless the text, which has a NUL after it, is one JSON value in UTF-8. It is borrowed. */
const Document *json_document_of(Arena *arena, const char *name, Bytes text,
                                 Diagnostics *diagnostics);

/* The same, for when no place in it will be complained of. */
json_t *json_from_output(Arena *arena, Bytes text);

/* On one line, with sorted keys and every digit: equal values give equal text. */
Bytes json_canonical(Arena *arena, const json_t *value);

/* For a message, uncut. */
const char *json_shown(Arena *arena, const json_t *value);

/* NULL unless the member is a string. */
const char *json_member_text(const json_t *object, const char *key);

double json_member_number(const json_t *object, const char *key, double otherwise);

#endif
