/* A line at the foot of a terminal that says how long work is going. */
#ifndef CLI_PROGRESS_LINE_H
#define CLI_PROGRESS_LINE_H

#include "base/progress.h"
#include "base/text.h"

/* It shows nothing with --quiet, or if standard error is no terminal. A NULL step clears it. */
Progress *progress_line(bool is_quiet);

bool progress_line_is_shown(bool is_quiet);

/* Replaces the line with any text, cut to the terminal's width. */
void progress_line_draw(const char *text);

/* Until it is stopped, a thread keeps "NAME: working, 3 s" on standard error, a terminal. */
void elapsed_line_start(const char *name);

/* Clears the line. It does nothing unless it has been started. */
void elapsed_line_stop(void);

#endif
