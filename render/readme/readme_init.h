/* render-readme --init: a config for the reports at hand, and its markers in README.md. */
#ifndef README_README_INIT_H
#define README_README_INIT_H

#include "base/atomic_write.h"
#include "cli/tool.h"

/* The files to write. It looks in the tool's inputs or, without any, round the config. */
Outputs readme_init(Tool *tool, const char *config);

#endif
