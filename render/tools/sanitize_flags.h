/* The options that say what the sanitizer takes out. */
#ifndef TOOLS_SANITIZE_FLAGS_H
#define TOOLS_SANITIZE_FLAGS_H

#include "sanitize/sanitize.h"
#include "tools/tool.h"

void sanitize_flags_add(Tool *tool, SanitizeOptions *options);

/* NULL, or what is wrong with them. */
const char *sanitize_flags_misuse(const SanitizeOptions *options);

#endif
