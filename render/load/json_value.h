/* One value of a JSON file, by its pointer, checked and sanitized as any input is. */
#ifndef LOAD_JSON_VALUE_H
#define LOAD_JSON_VALUE_H

#include "load/load_cache.h"

typedef struct {
    Strings inputs; /* it takes one file */
    const char *pointer;
    const char *tasks; /* whose weights its report is checked with; may be NULL */
    Measure decimals;  /* absent leaves a number as the file spells it */
    size_t max_input;
} JsonValueRequest;

/* As text. NULL, with a diagnostic, unless it is a number, a string, true or false. */
const char *json_value_load(Arena *arena, LoadCache *cache, const JsonValueRequest *request,
                            Diagnostics *diagnostics);

#endif
