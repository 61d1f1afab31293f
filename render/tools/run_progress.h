/*
 * How a run is going, on standard error. A terminal gets one line that is redrawn, with what did
 * not pass above it. Anything else, such as a CI log, gets a line for each task.
 */
#ifndef TOOLS_RUN_PROGRESS_H
#define TOOLS_RUN_PROGRESS_H

#include "run/runner.h"
#include "tools/tool.h"

/* With --quiet, it shows nothing. */
RunObserver run_progress(const Tool *tool);

#endif
