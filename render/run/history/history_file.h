/*
 * Adding to a history in place. Writers take turns, and each reads the file once. A writer that
 * fails takes back what it wrote; one that is killed leaves at most a torn last line, which readers
 * pass over and the next writer removes.
 */
#ifndef RUN_HISTORY_HISTORY_FILE_H
#define RUN_HISTORY_HISTORY_FILE_H

#include "model/dataset.h"

typedef struct {
    const char *id;     /* the same for the same results of the same commit */
    const char *branch; /* may be NULL */
    const char *text; /* in ASCII, so that it is still text wherever it is cut; it ends the line */
} HistoryLine;

typedef LIST(HistoryLine) HistoryLines;

/*
 * The run has been sanitized. Without a commit, its time tells it from other runs of the same
 * results, unless that `is_clock_time`.
 */
HistoryLine history_line_of(Arena *arena, const Run *run, bool is_clock_time);

/*
 * Appends the lines that it lacks, and syncs it. It and its folder are made if need be. False, with
 * a diagnostic, on failure.
 */
bool history_file_add(const char *path, const HistoryLines *lines, size_t *added,
                      Diagnostics *diagnostics);

#endif
