/* A line at the foot of a terminal that says how long work is going. */
#ifndef TOOLS_PROGRESS_LINE_H
#define TOOLS_PROGRESS_LINE_H

#include "base/progress.h"
#include "tools/tool.h"

/* It shows nothing with --quiet, or if standard error is no terminal. A NULL step clears it. */
Progress *progress_line(const Tool *tool);

bool progress_line_is_shown(const Tool *tool);

/* Replaces the line with any text, cut to the terminal's width. */
void progress_line_draw(const char *text);

#endif
