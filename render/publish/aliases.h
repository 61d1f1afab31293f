/*
 * Subjects are often named after their files and folders, which no sanitizing of content reaches.
 * This gives those names a form that may be shown.
 */
#ifndef PUBLISH_ALIASES_H
#define PUBLISH_ALIASES_H

#include "model/report.h"
#include "publish/sanitize.h"

typedef struct {
    Arena *arena;
    const Sanitizer *sanitizer;
    const char *base;    /* the folder that paths are seen from; NULL leaves them as typed */
    bool drops_folders;  /* the sources have been through aliases_rename */
    const Strings *kept; /* names that the user chose, and that stay */
} Aliases;

/* Gives each source a safe and unique name, with a folder only where that tells it apart. */
void aliases_rename(const Aliases *aliases, Sources *sources);

/* A copy whose runs and series have such names and files. */
const Dataset *aliases_apply(const Aliases *aliases, const Dataset *dataset);

#endif
