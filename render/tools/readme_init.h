/* render-readme --init: a config for the reports at hand, and its markers in README.md. */
#ifndef TOOLS_README_INIT_H
#define TOOLS_README_INIT_H

#include "base/atomic_write.h"
#include "tools/tool.h"

/* The files to write. It looks in the tool's inputs or, without any, round the config. */
Outputs readme_init(Tool *tool, const char *config);

#endif
