/* The phrases that messages about schemas and values are made of. Results are in the arena. */
#ifndef VALIDATE_WORDING_H
#define VALIDATE_WORDING_H

#include "base/place.h"
#include "validate/value.h"

/* What stands at `place`: a scalar as the file has it, a container by its type. */
const char *wording_value(Arena *arena, const Document *document, Place place, const json_t *value);

/* In quotes, as JSON. */
const char *wording_key(Arena *arena, const char *key);

/* "a string, a number or null" */
const char *wording_types(Arena *arena, Types types);

/* "1", or "one of 1, 2, 3". A long list is cut. */
const char *wording_choice(Arena *arena, const Values *values);
const char *wording_choice_of_keys(Arena *arena, const Strings *keys);

/* "; did you mean ...?", or "" if no candidate is near. `word` may be NULL. */
const char *wording_suggestion(Arena *arena, const char *word, const Strings *candidates);

#endif
