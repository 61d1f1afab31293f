/* What the reports of runs and audits share: when and where they were made, and their way to disk.
 */
#ifndef RUN_SUITE_REPORT_FILES_H
#define RUN_SUITE_REPORT_FILES_H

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

#endif
