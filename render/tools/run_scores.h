/* The table that a run ends with. It is read back from the reports, as any other tool would. */
#ifndef TOOLS_RUN_SCORES_H
#define TOOLS_RUN_SCORES_H

#include "run/suite_file.h"
#include "tools/tool.h"

/* Appends it to the tool's result. */
void run_scores_show(Tool *tool, const SuiteFile *suite, const char *folder);

#endif
