#include "validate/pattern.h"

#include "validate/ecma.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
    LONGEST_PCRE2_MESSAGE = 256,
    LEAST_MEMORY = 32 << 10,
    MOST_MEMORY = 1 << 30,
    /* Each search is granted steps in proportion to its size; all searches share the reserve. */
    STEPS_PER_BYTE_PAIR = 4,
    RESERVE_STEPS = 30 * 1000 * 1000,
    BYTES_SCANNED_PER_STEP = 8,
};

struct Pattern {
    Bytes source;
    pcre2_code *code;
};

struct Matcher {
    pcre2_match_data *data;
    pcre2_match_context *context;
    pcre2_jit_stack *stack;
    uint64_t steps_left;
    size_t position;
};

static pcre2_code *compile_translation(const GString *translation, int *error)
{
    const uint32_t options = PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_ALLOW_EMPTY_CLASS |
                             PCRE2_MATCH_UNSET_BACKREF | PCRE2_AUTO_CALLOUT;
    pcre2_compile_context *context = pcre2_compile_context_create(NULL);
    pcre2_set_compile_extra_options(context, PCRE2_EXTRA_ALLOW_SURROGATE_ESCAPES);
    size_t offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)translation->str, translation->len, options, error,
                                     &offset, context);
    pcre2_compile_context_free(context);
    return code;
}

static pcre2_code *compile(Arena *arena, Bytes source, const char **fault)
{
    GString *translation = arena_string(arena);
    *fault = ecma_translate(source, translation);
    if (*fault) {
        return NULL;
    }
    int error;
    pcre2_code *code = compile_translation(translation, &error);
    if (!code) {
        char *message = ARENA_ARRAY(arena, char, LONGEST_PCRE2_MESSAGE);
        pcre2_get_error_message(error, (PCRE2_UCHAR *)message, LONGEST_PCRE2_MESSAGE);
        *fault = message;
    }
    return arena_adopt(arena, code, (GDestroyNotify)pcre2_code_free);
}

const Pattern *pattern_compile(Arena *arena, Bytes source, const char **fault)
{
    pcre2_code *code = compile(arena, source, fault);
    if (!code) {
        return NULL;
    }
    /* Where this fails, PCRE2 interprets the pattern instead. */
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
    Pattern *pattern = ARENA_NEW(arena, Pattern);
    *pattern = (Pattern){source, code};
    return pattern;
}

bool pattern_is_sound(Bytes source)
{
    Arena *scratch = arena_new();
    const char *fault;
    const bool sound = compile(scratch, source, &fault) != NULL;
    arena_drop(scratch);
    return sound;
}

const char *pattern_source(const Pattern *pattern)
{
    return pattern->source.data;
}

/*
 * Called before each item of the pattern. PCRE2's own match limit would not do: it starts afresh
 * at each position in the subject, and does not count the scanning of a repeat such as [a-z]+.
 */
static int count_step(pcre2_callout_block *block, void *data)
{
    Matcher *matcher = data;
    const size_t position = block->current_position;
    const size_t moved = MAX(position, matcher->position) - MIN(position, matcher->position);
    const uint64_t steps = 1 + moved / BYTES_SCANNED_PER_STEP;
    if (steps > matcher->steps_left) {
        return PCRE2_ERROR_CALLOUT;
    }
    matcher->steps_left -= steps;
    matcher->position = position;
    return 0;
}

static void release_matcher(Matcher *matcher)
{
    pcre2_jit_stack_free(matcher->stack);
    pcre2_match_context_free(matcher->context);
    pcre2_match_data_free(matcher->data);
}

Matcher *matcher_new(Arena *arena)
{
    Matcher *matcher = ARENA_NEW(arena, Matcher);
    matcher->data = pcre2_match_data_create(1, NULL);
    matcher->context = pcre2_match_context_create(NULL);
    matcher->steps_left = RESERVE_STEPS;
    pcre2_set_callout(matcher->context, count_step, matcher);
    pcre2_set_match_limit(matcher->context, UINT32_MAX);
    pcre2_set_depth_limit(matcher->context, UINT32_MAX);
    pcre2_set_heap_limit(matcher->context, MOST_MEMORY >> 10);
    return arena_adopt(arena, matcher, (GDestroyNotify)release_matcher);
}

static int search(Matcher *matcher, const Pattern *pattern, Bytes subject)
{
    const uint64_t size = (uint64_t)(subject.size + 1) * (pattern->source.size + 1);
    matcher->steps_left = MIN(matcher->steps_left, RESERVE_STEPS) + size * STEPS_PER_BYTE_PAIR;
    matcher->position = 0;
    return pcre2_match(pattern->code, (PCRE2_SPTR)subject.data, subject.size, 0, PCRE2_NO_UTF_CHECK,
                       matcher->data, matcher->context);
}

Match matcher_search(Matcher *matcher, const Pattern *pattern, Bytes subject)
{
    int result = search(matcher, pattern, subject);
    if (result == PCRE2_ERROR_JIT_STACKLIMIT && !matcher->stack) {
        /* Only a repeated group on a long subject outgrows the default stack. */
        matcher->stack = pcre2_jit_stack_create(LEAST_MEMORY, MOST_MEMORY, NULL);
        pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
        result = search(matcher, pattern, subject);
    }
    if (result >= 0) {
        return MATCH_FOUND;
    }
    return result == PCRE2_ERROR_NOMATCH ? MATCH_NONE : MATCH_RUNAWAY;
}
