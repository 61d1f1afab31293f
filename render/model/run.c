#include "model/run.h"

#include <string.h>

const char *run_date(Arena *arena, const Run *run)
{
    return run->time ? arena_strndup(arena, run->time, strcspn(run->time, "Tt ")) : NULL;
}
