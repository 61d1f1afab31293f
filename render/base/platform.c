#include "base/platform.h"

#include <stdlib.h>

static const char *invoked_as = ".";

void platform_start(const char *invocation)
{
    invoked_as = invocation;
}

static const char *find_program(Arena *arena)
{
    char *path = realpath("/proc/self/exe", NULL);
    if (!path) {
        const char *found = arena_take(arena, g_find_program_in_path(invoked_as));
        path = found ? realpath(found, NULL) : NULL;
    }
    return path ? arena_adopt(arena, path, free) : invoked_as;
}

const char *platform_shared_path(Arena *arena, const char *relative)
{
    const char *bin = arena_take(arena, g_path_get_dirname(find_program(arena)));
    const char *prefix = arena_take(arena, g_path_get_dirname(bin));
    return arena_take(arena, g_build_filename(prefix, "share", "proofsheet", relative, NULL));
}
