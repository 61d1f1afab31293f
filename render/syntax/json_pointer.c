#include "syntax/json_pointer.h"

#include <string.h>

void pointer_append(GString *pointer, const char *key)
{
    g_string_append_c(pointer, '/');
    for (; *key; key++) {
        if (*key == '~' || *key == '/') {
            g_string_append(pointer, *key == '~' ? "~0" : "~1");
        } else {
            g_string_append_c(pointer, *key);
        }
    }
}

const char *pointer_read_step(Arena *arena, const char **at)
{
    const char *end = *at + 1 + strcspn(*at + 1, "/");
    char *step = ARENA_ARRAY(arena, char, (size_t)(end - *at));
    char *out = step;
    for (const char *in = *at + 1; in < end; in++) {
        if (in[0] == '~' && (in[1] == '0' || in[1] == '1')) {
            *out++ = *++in == '0' ? '~' : '/';
        } else {
            *out++ = *in;
        }
    }
    *at = end;
    return step;
}

bool pointer_step_is_index(const char *step, size_t *index)
{
    guint64 number = 0;
    const bool is_padded = step[0] == '0' && step[1] != '\0';
    if (is_padded || !g_ascii_string_to_unsigned(step, 10, 0, SIZE_MAX, &number, NULL)) {
        return false;
    }
    *index = (size_t)number;
    return true;
}

const json_t *pointer_follow(Arena *arena, const json_t *value, const char *pointer)
{
    while (value && *pointer) {
        const char *step = pointer_read_step(arena, &pointer);
        size_t index = 0;
        value = json_is_array(value) && pointer_step_is_index(step, &index)
                    ? json_array_get(value, index)
                    : json_object_get(value, step);
    }
    return value;
}
