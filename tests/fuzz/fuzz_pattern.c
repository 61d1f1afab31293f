/* ECMA-262 patterns. The first line is one, and the rest is what it is looked for in. */
#include "fuzz.h"

#include "validate/pattern.h"

#include <string.h>

static Match search(Arena *arena, const char *source, Bytes subject)
{
    const char *fault = NULL;
    const Pattern *pattern = pattern_compile(arena, (Bytes){source, strlen(source)}, &fault);
    PROMISE(pattern || !text_is_empty(fault));
    return pattern ? matcher_search(matcher_new(arena), pattern, subject) : MATCH_RUNAWAY;
}

void fuzz(Arena *arena, Bytes input)
{
    if (!g_utf8_validate_len(input.data, input.size, NULL)) {
        return;
    }
    const size_t length = strcspn(input.data, "\n");
    const size_t rest = MIN(length + 1, input.size);
    const char *source = arena_strndup(arena, input.data, length);
    const Bytes subject = {input.data + rest, input.size - rest};
    const Match bare = search(arena, source, subject);
    if (bare != MATCH_RUNAWAY) {
        /* A group changes nothing, unless something in the pattern escaped translation. */
        const Match grouped = search(arena, arena_printf(arena, "(?:%s)", source), subject);
        PROMISE(grouped == bare || grouped == MATCH_RUNAWAY);
    }
}
