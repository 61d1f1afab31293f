/*
 * Subjects are often named after their files and folders, which no sanitizing of content reaches.
 * This gives those names a form that may be shown.
 */
#ifndef LOAD_SAFE_NAMES_H
#define LOAD_SAFE_NAMES_H

#include "model/report.h"
#include "sanitize/sanitize.h"

typedef struct {
    Arena *arena;
    const Sanitizer *sanitizer;
    const char *base;    /* the folder that paths are seen from; NULL leaves them as typed */
    bool drops_folders;  /* the sources have been through safe_names_rename */
    const Strings *kept; /* names that the user chose, and that stay */
} SafeNames;

/* Gives each source a safe and unique name, with a folder only where that tells it apart. */
void safe_names_rename(const SafeNames *aliases, Sources *sources);

/* A copy whose runs and series have such names and files. */
const Dataset *safe_names_apply(const SafeNames *aliases, const Dataset *dataset);

#endif
