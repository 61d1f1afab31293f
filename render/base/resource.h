/* The files in schema/ and templates/, compiled in. */
#ifndef BASE_RESOURCE_H
#define BASE_RESOURCE_H

#include "base/document.h"

typedef struct {
    const char *path; /* as in the source tree: "schema/run.schema.json" */
    const char *text;
} Resource;

/* Written by scripts/embed. Ends with a NULL path. */
extern const Resource resource_table[];

/* NULL if there is no such file. */
const char *resource_lookup(const char *path);

/* For a file that is known to be there. */
const Document *resource_parse(Arena *arena, const char *path, Diagnostics *diagnostics);

#endif
