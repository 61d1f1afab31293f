/* Finds the reports in a project, folder by folder, for a config that nobody has written yet. */
#ifndef LOAD_DISCOVER_H
#define LOAD_DISCOVER_H

#include "base/diagnostics.h"
#include "model/report.h"

typedef struct {
    const char *folder;
    const Dataset *dataset; /* with the task list that fits its runs, if one was found */
    bool is_whole; /* its files are parts of one subject, so the folder itself is the input */
} Site;

typedef LIST(Site) Sites;

/*
 * Folders are searched at any depth, and what is no valid report is passed over there. A file that
 * is named must be one. The nearest and the fullest folders come first.
 */
Sites survey_project(Arena *arena, const Strings *inputs, size_t max_input,
                     Diagnostics *diagnostics);

#endif
