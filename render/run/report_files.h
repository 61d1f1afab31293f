/* The files that runs and audits write: their reports, and the starter file of --init. */
#ifndef RUN_REPORT_FILES_H
#define RUN_REPORT_FILES_H

#include "base/diagnostics.h"

#include <jansson.h>

typedef struct {
    const char *path;
    const json_t *content;
} ReportFile;

typedef LIST(ReportFile) ReportFiles;

/* A new reference. It says what kind of machine this is, not which one. */
json_t *report_environment(Arena *arena);

/* Now, or SOURCE_DATE_EPOCH, as RFC 3339 has it. */
const char *report_time(Arena *arena);

/* Sanitizes them together, so that an id becomes the same in each, and writes all or none. */
bool report_files_write(Arena *arena, const ReportFiles *files, Diagnostics *diagnostics);

/* For --init. False, with a diagnostic, if something is at the path already. */
bool starter_file_is_free(const char *path, Diagnostics *diagnostics);

/* As it is or, if the path ends in .json, as JSON. */
bool starter_file_write(Arena *arena, const char *path, const char *yaml, Diagnostics *diagnostics);

#endif
