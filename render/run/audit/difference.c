#include "run/audit/difference.h"

#include "output/json_text.h"
#include "run/json_values.h"
#include "syntax/json_pointer.h"
#include "validate/value.h"

#include <string.h>

enum {
    MOST_PLACES = 3,
    LONGEST_QUOTE = 100,
    LEAD_IN = 60 /* bytes that are quoted before the first that differs */
};

typedef struct {
    Arena *arena;
    const Masks *masks;
    GString *pointer;
    Strings places;
    size_t count;
} DifferenceSearch;

static const char *quote_value(const DifferenceSearch *search, const json_t *value)
{
    const Bytes text = bytes_of_text(json_shown(search->arena, value));
    return masked_start(search->arena, search->masks, text, LONGEST_QUOTE);
}

/* To the end of the line, with its line break. */
static const char *quote_line(Arena *arena, const char *text)
{
    const size_t length = strcspn(text, "\n");
    const char *line = arena_strndup(arena, text, length + (text[length] == '\n'));
    return json_text_string(arena, text_excerpt(arena, line, LONGEST_QUOTE));
}

/* A quotation starts with a line or a word: the sanitizer would not know the end of a path. */
static const char *describe_texts(Arena *arena, const char *before, const char *after)
{
    size_t same = 0;
    size_t line = 1;
    size_t start = 0;
    for (; before[same] && before[same] == after[same]; same++) {
        line += before[same] == '\n';
        start = before[same] == '\n' ? same + 1 : start;
    }
    const char *where = line > 1 ? arena_printf(arena, "line %zu: ", line) : "";
    const size_t line_start = start;
    if (same - start > LEAD_IN) {
        start = same - LEAD_IN + strcspn(before + same - LEAD_IN, " \t") + 1;
    }
    if (start > same) {
        return arena_printf(arena, "%sbyte %zu differs", where, same - line_start + 1);
    }
    const char *cut = start > line_start ? "…" : "";
    return arena_printf(arena, "%s%s%s became %s%s", where, cut, quote_line(arena, before + start),
                        cut, quote_line(arena, after + start));
}

static const char *describe_change(const DifferenceSearch *search, const json_t *before,
                                   const json_t *after)
{
    Arena *arena = search->arena;
    if (!before || !after) {
        return arena_printf(arena, "%s %s", quote_value(search, before ? before : after),
                            before ? "is gone" : "is new");
    }
    if (json_is_string(before) && json_is_string(after)) {
        return describe_texts(arena, masks_apply(arena, search->masks, value_bytes(before)),
                              masks_apply(arena, search->masks, value_bytes(after)));
    }
    return arena_printf(arena, "%s became %s", quote_value(search, before),
                        quote_value(search, after));
}

static void compare(DifferenceSearch *search, const json_t *before, const json_t *after);

static void compare_at(DifferenceSearch *search, const char *step, const json_t *before,
                       const json_t *after)
{
    const size_t length = search->pointer->len;
    pointer_append(search->pointer, step);
    compare(search, before, after);
    g_string_truncate(search->pointer, length);
}

static void compare_objects(DifferenceSearch *search, const json_t *before, const json_t *after)
{
    const char *key;
    const json_t *inner;
    json_object_foreach ((json_t *)before, key, inner) {
        compare_at(search, key, inner, json_object_get(after, key));
    }
    json_object_foreach ((json_t *)after, key, inner) {
        if (!json_object_get(before, key)) {
            compare_at(search, key, NULL, inner);
        }
    }
}

/* Either may be NULL. */
static void compare(DifferenceSearch *search, const json_t *before, const json_t *after)
{
    Arena *arena = search->arena;
    if (json_is_object(before) && json_is_object(after)) {
        compare_objects(search, before, after);
    } else if (json_is_array(before) && json_is_array(after)) {
        for (size_t i = 0; i < MAX(json_array_size(before), json_array_size(after)); i++) {
            compare_at(search, arena_printf(arena, "%zu", i), json_array_get(before, i),
                       json_array_get(after, i));
        }
    } else if (!json_equal(before, after) && search->count++ < MOST_PLACES) {
        const char *pointer =
            masked_start(arena, search->masks, bytes_of(search->pointer), LONGEST_QUOTE);
        LIST_PUSH(arena, search->places,
                  JOIN_PARTS(arena, ": ", pointer, describe_change(search, before, after)));
    }
}

const char *difference_describe(Arena *arena, const Masks *masks, const Observation *before,
                                const Observation *after)
{
    DifferenceSearch search = {arena, masks, .pointer = arena_string(arena)};
    compare(&search, before->data, after->data);
    if (search.count == 0) {
        compare(&search, before->whole, after->whole);
    }
    if (search.count > MOST_PLACES) {
        LIST_PUSH(arena, search.places,
                  arena_printf(arena, "and %zu more", search.count - MOST_PLACES));
    }
    return search.count > 0 ? strings_join(arena, &search.places, "; ") : "the hashes differ";
}
