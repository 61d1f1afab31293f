/*
 * Takes what is local out of a dataset's text, so that no label, tooltip or table can leak. That
 * includes the files and folders that subjects are named after, which are in no file's content.
 */
#ifndef LOAD_SAFE_NAMES_H
#define LOAD_SAFE_NAMES_H

#include "load/read_reports.h"
#include "sanitize/sanitize.h"

typedef struct {
    Arena *arena;
    const Sanitizer *sanitizer;
    const char *base;   /* the folder that paths are seen from; NULL leaves them as typed */
    bool drops_folders; /* the sources have been through safe_names_rename */
} SafeNames;

/* Gives each source a safe and unique name, with a folder only where that tells it apart. */
void safe_names_rename(const SafeNames *safe, Sources *sources);

void safe_names_apply(const SafeNames *safe, const LoadedInputs *inputs);

#endif
