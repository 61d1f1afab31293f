/* The options that say what the sanitizer takes out. */
#ifndef CLI_SANITIZE_FLAGS_H
#define CLI_SANITIZE_FLAGS_H

#include "cli/tool.h"
#include "sanitize/sanitize.h"

void sanitize_flags_add(Tool *tool, SanitizeOptions *options);

/* NULL, or what is wrong with them. */
const char *sanitize_flags_misuse(const SanitizeOptions *options);

#endif
