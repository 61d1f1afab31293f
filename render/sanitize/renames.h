/*
 * Keeps keys and ids apart. /a/x.dxf and /b/x.dxf would both become x.dxf, so one gets the suffix
 * "~2". One table serves all the files of a run, so that what matched before still matches.
 */
#ifndef SANITIZE_RENAMES_H
#define SANITIZE_RENAMES_H

#include "sanitize/leaks.h"

typedef struct {
    Arena *arena;
    GHashTable *all;            /* a set */
    GHashTable *configurations; /* from the spelling in a ratios_to_ key to the name */
    GHashTable *suffixes;       /* from a name with a leak to its suffix, which is often "" */
    GHashTable *ratio_keys;     /* from a ratios_to_ key to what it becomes */
} Renames;

Renames *renames_new(Arena *arena);
void renames_add(Renames *renames, const char *name, bool is_configuration);

/* Fills in `suffixes` and `ratio_keys`. They do not depend on the order of adding. */
void renames_assign(Renames *renames, const LeakFinder *finder);

#endif
