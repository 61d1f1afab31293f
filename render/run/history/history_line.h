/* A run as a line of a history. formats/history.c reads it back. */
#ifndef RUN_HISTORY_HISTORY_LINE_H
#define RUN_HISTORY_HISTORY_LINE_H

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

#endif
