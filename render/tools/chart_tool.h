/* All of a tool that draws one chart: read, draw, check the geometry, and write each output. */
#ifndef TOOLS_CHART_TOOL_H
#define TOOLS_CHART_TOOL_H

#include "tools/tool.h"

/* `chart_name` is NULL for whichever chart is usual for the inputs. */
ExitCode chart_tool_run(const About *about, const char *chart_name, int argc, char *const *argv);

#endif
