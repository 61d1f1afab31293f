/* Telling that two files hold the same JSON, whatever their layout, key order or 95 and 95.0. */
#ifndef LOAD_FINGERPRINT_H
#define LOAD_FINGERPRINT_H

#include "base/arena.h"

#include <jansson.h>

/* Good for a warning, not for security. */
const char *fingerprint(Arena *arena, const json_t *value);

#endif
