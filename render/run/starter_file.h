/* The file that --init writes. */
#ifndef RUN_STARTER_FILE_H
#define RUN_STARTER_FILE_H

#include "base/diagnostics.h"

/* False, with a diagnostic, if something is at the path already. */
bool starter_file_is_free(const char *path, Diagnostics *diagnostics);

/* As it is or, if the path ends in .json, as JSON. */
bool starter_file_write(Arena *arena, const char *path, const char *yaml, Diagnostics *diagnostics);

#endif
