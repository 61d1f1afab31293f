#include "model/run.h"

#include <string.h>

const char *run_date(Arena *arena, const Run *run)
{
    return run->time ? arena_strndup(arena, run->time, strcspn(run->time, "Tt ")) : NULL;
}

const char *verdict_id(Verdict verdict)
{
    static const char *const ids[] = {
        [VERDICT_PASS] = "PASS", [VERDICT_REJECT] = "REJECT", [VERDICT_ERROR] = "ERROR"};
    return ids[verdict];
}
