/* All that differs between systems. Each call has a portable way to fall back on. */
#ifndef BASE_PLATFORM_H
#define BASE_PLATFORM_H

#include "base/arena.h"

/* Notes argv[0], for systems that cannot say where the running program is. */
void platform_start(const char *invocation);

/* A path under share/proofsheet, beside the folder that the running program is in. */
const char *platform_shared_path(Arena *arena, const char *relative);

#endif
