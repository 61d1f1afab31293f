/* Finds the reports in a project, folder by folder, for a config that nobody has written yet. */
#ifndef LOAD_DISCOVER_H
#define LOAD_DISCOVER_H

#include "base/diagnostics.h"
#include "model/dataset.h"

typedef struct {
    const char *folder;
    const Dataset *dataset; /* with the task list that fits its runs, if one was found */
    bool is_whole; /* its files are parts of one subject, so the folder itself is the input */
} ReportFolder;

typedef LIST(ReportFolder) ReportFolders;

/*
 * Folders are searched at any depth, and what is no valid report is passed over there. A file that
 * is named must be one. The nearest and the fullest folders come first. A folder that
 * holds a file called `bundle_marker` is an output, and is not searched.
 */
ReportFolders discover_reports(Arena *arena, const Strings *inputs, const char *bundle_marker,
                               size_t max_input, Diagnostics *diagnostics);

#endif
