/* An intake for many figures: each file is read once, and each set of them is understood once. */
#ifndef LOAD_LOAD_CACHE_H
#define LOAD_LOAD_CACHE_H

#include "load/load.h"

typedef struct LoadCache LoadCache;

/* What is drawn depends on the inputs' paths from `base`, and not on the working folder. */
LoadCache *load_cache_new(Arena *arena, const char *base, size_t max_input,
                          Diagnostics *diagnostics);

/*
 * NULL, with diagnostics the first time, unless the inputs are valid. It also fails if they lack
 * the part that is wanted, which `needs` describes.
 */
const Dataset *load_cache_take(LoadCache *cache, const Strings *inputs, const ReadOptions *options,
                               const char *needs);

#endif
