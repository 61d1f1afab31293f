/* The options that say what the sanitizer takes out. */
#ifndef CLI_SANITIZE_FLAGS_H
#define CLI_SANITIZE_FLAGS_H

#include "cli/tool.h"
#include "sanitize/sanitize.h"

void sanitize_flags_add(Tool *tool, SanitizeOptions *options);

/* False, with a diagnostic, if they are used wrongly. */
bool sanitize_flags_check(const Tool *tool, const SanitizeOptions *options);

#endif
