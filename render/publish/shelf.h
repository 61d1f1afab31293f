/* An intake for many figures: each file is read once, and each set of them is understood once. */
#ifndef PUBLISH_SHELF_H
#define PUBLISH_SHELF_H

#include "publish/intake.h"

typedef struct Shelf Shelf;

/* What is drawn depends on the inputs' paths from `base`, and not on the working folder. */
Shelf *shelf_new(Arena *arena, const char *base, size_t max_input, Diagnostics *diagnostics);

/*
 * NULL, with diagnostics the first time, unless the inputs are valid. It also fails if they lack
 * the part that is wanted, which `needs` describes.
 */
const Dataset *shelf_take(Shelf *shelf, const Strings *inputs, const ReadOptions *options,
                          const char *needs);

#endif
