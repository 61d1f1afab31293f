/* The files in schema/ and templates/, compiled in. */
#ifndef BASE_RESOURCE_H
#define BASE_RESOURCE_H

#include <stddef.h>

typedef struct {
    const char *path; /* as in the source tree: "schema/run.schema.json" */
    const char *text;
    size_t size; /* without the NUL that follows */
} Resource;

/* Written by scripts/embed. Ends with a NULL path. */
extern const Resource resource_table[];

/* NULL if there is no such file. */
const char *resource_lookup(const char *path);

#endif
