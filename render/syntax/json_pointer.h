/* JSON pointers (RFC 6901), step by step. */
#ifndef SYNTAX_JSON_POINTER_H
#define SYNTAX_JSON_POINTER_H

#include "base/arena.h"

#include <jansson.h>

/* Appends a slash and the escaped key. */
void pointer_append(GString *pointer, const char *key);

/* Reads the step that starts after the slash at `at`, and moves past it. */
const char *pointer_read_step(Arena *arena, const char **at);

bool pointer_step_is_index(const char *step, size_t *index);

/* NULL if nothing is there, or if `value` is NULL. */
const json_t *pointer_follow(Arena *arena, const json_t *value, const char *pointer);

#endif
