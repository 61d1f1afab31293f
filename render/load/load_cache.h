/* Loading for many figures: each set of inputs is understood once, and each fault told once. */
#ifndef LOAD_LOAD_CACHE_H
#define LOAD_LOAD_CACHE_H

#include "load/load.h"

typedef struct LoadCache LoadCache;

/* What is drawn depends on the inputs' paths from `base`, and not on the working folder. */
LoadCache *load_cache_new(Arena *arena, const char *base, size_t max_input,
                          Diagnostics *diagnostics);

/* The same for all who ask for the same. */
char *load_cache_key(Arena *arena, const Strings *inputs, const ReadOptions *options);

/* As load, with diagnostics only the first time. */
const Dataset *load_cached(LoadCache *cache, const Strings *inputs, const ReadOptions *options);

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
