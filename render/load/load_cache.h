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

#endif
