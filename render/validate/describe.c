#include "validate/describe.h"

enum {
    LONGEST_CHOICE = 12
};

const char *describe_value(Arena *arena, const Document *document, Location place,
                           const json_t *value)
{
    if (json_is_object(value)) {
        return json_object_size(value) > 0 ? "an object" : "{}";
    }
    if (json_is_array(value)) {
        return json_array_size(value) > 0 ? "an array" : "[]";
    }
    if (json_is_null(value)) {
        /* It may have been NaN or Infinity or, in YAML, nothing at all. */
        const char *spelling = location_spelling(arena, document, place);
        return *spelling ? spelling : "empty";
    }
    return document_quote(arena, value);
}

const char *describe_key(Arena *arena, const char *key)
{
    json_t *string = json_string_nocheck(arena_take(arena, g_utf8_make_valid(key, -1)));
    const char *quoted = document_quote(arena, string);
    json_decref(string);
    return quoted;
}

const char *describe_types(Arena *arena, Types types)
{
    Strings phrases = types_phrases(arena, types);
    if (phrases.count < 2) {
        return strings_join(arena, &phrases, "");
    }
    const char *last = phrases.items[--phrases.count];
    return arena_printf(arena, "%s or %s", strings_join(arena, &phrases, ", "), last);
}

static const char *choice(Arena *arena, const Strings *shown, size_t total)
{
    const char *list = strings_join(arena, shown, ", ");
    if (total > shown->count) {
        return arena_printf(arena, "one of %s and %zu more", list, total - shown->count);
    }
    if (total == 0) {
        return "no value at all";
    }
    return total == 1 ? list : arena_printf(arena, "one of %s", list);
}

const char *describe_choice(Arena *arena, const JsonValues *values)
{
    Strings shown = {0};
    for (size_t i = 0; i < MIN(values->count, LONGEST_CHOICE); i++) {
        LIST_PUSH(arena, shown, document_quote(arena, values->items[i]));
    }
    return choice(arena, &shown, values->count);
}

const char *describe_choice_of_keys(Arena *arena, const Strings *keys)
{
    Strings shown = {0};
    for (size_t i = 0; i < MIN(keys->count, LONGEST_CHOICE); i++) {
        LIST_PUSH(arena, shown, describe_key(arena, keys->items[i]));
    }
    return choice(arena, &shown, keys->count);
}

const char *describe_suggestion(Arena *arena, const char *word, const Strings *candidates)
{
    const char *nearest = word ? text_nearest(word, candidates) : NULL;
    return nearest ? arena_printf(arena, "; did you mean %s?", describe_key(arena, nearest)) : "";
}
