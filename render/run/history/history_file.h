/*
 * Adding to a history in place. Writers take turns, and each reads the file once. A writer that
 * fails takes back what it wrote; one that is killed leaves at most a torn last line, which readers
 * pass over and the next writer removes.
 */
#ifndef RUN_HISTORY_HISTORY_FILE_H
#define RUN_HISTORY_HISTORY_FILE_H

#include "run/history/history_line.h"

/*
 * Appends the lines that it lacks, and syncs it. It and its folder are made if need be. False, with
 * a diagnostic, on failure.
 */
bool history_file_add(const char *path, const HistoryLines *lines, size_t *added,
                      Diagnostics *diagnostics);

#endif
