#include "syntax/json_match.h"

#include "syntax/json_pointer.h"

#include <string.h>

const JsonMatch *json_match_root(Arena *arena, const json_t *root)
{
    return ARENA_COPY(arena, JsonMatch, {.value = root});
}

static void add_children(Arena *arena, JsonMatches *matches, const JsonMatch *parent)
{
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach ((json_t *)parent->value, key, member) {
        const JsonMatch child = {member, parent, key, .is_wild = true};
        LIST_PUSH(arena, *matches, ARENA_COPY(arena, JsonMatch, child));
    }
    for (size_t i = 0; i < json_array_size(parent->value); i++) {
        const JsonMatch element = {json_array_get(parent->value, i), parent, NULL, i, true};
        LIST_PUSH(arena, *matches, ARENA_COPY(arena, JsonMatch, element));
    }
}

static const JsonMatch *follow(Arena *arena, const JsonMatch *parent, const char *step)
{
    if (strcmp(step, "..") == 0) {
        return parent->parent;
    }
    JsonMatch child = {json_object_get(parent->value, step), parent, .key = step};
    if (json_is_array(parent->value) && pointer_step_is_index(step, &child.index)) {
        child.value = json_array_get(parent->value, child.index);
        child.key = NULL;
    }
    return child.value ? ARENA_COPY(arena, JsonMatch, child) : NULL;
}

JsonMatches json_match_all(Arena *arena, const JsonMatch *from, const char *pointer)
{
    JsonMatches matches = {0};
    LIST_PLAN(arena, matches, 1);
    LIST_PUSH(arena, matches, from);
    for (const char *at = pointer; *at == '/';) {
        const char *step = pointer_read_step(arena, &at);
        JsonMatches next = {0};
        LIST_PLAN(arena, next, matches.count);
        LIST_EACH (match, matches) {
            const JsonMatch *child = strcmp(step, "*") == 0 ? NULL : follow(arena, *match, step);
            if (child) {
                LIST_PUSH(arena, next, child);
            } else if (strcmp(step, "*") == 0) {
                add_children(arena, &next, *match);
            }
        }
        matches = next;
    }
    return matches;
}

const JsonMatch *json_match_first(Arena *arena, const JsonMatch *from, const char *pointer)
{
    const JsonMatches matches = json_match_all(arena, from, pointer);
    return matches.count > 0 ? matches.items[0] : NULL;
}

const char *json_match_name(Arena *arena, const JsonMatch *match)
{
    return match->key ? match->key : arena_printf(arena, "%zu", match->index);
}

Location json_match_location(const JsonMatch *match)
{
    return !match->parent ? location_root()
           : match->key   ? location_member(match->parent->value, match->key)
                          : location_element(match->parent->value, match->index);
}
