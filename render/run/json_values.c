#include "run/json_values.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

const Document *json_document_of(Arena *arena, const char *name, Bytes text,
                                 Diagnostics *diagnostics)
{
    /* Files get their encoding guessed. Output does not. */
    if (!g_utf8_validate_len(text.data, text.size, NULL)) {
        return NULL;
    }
    return document_parse(arena, source_decode(arena, name, text, diagnostics), diagnostics);
}

json_t *json_from_output(Arena *arena, Bytes text)
{
    Diagnostics *unheard = diagnostics_new(arena);
    unheard->limit = 0;
    const Document *document = json_document_of(arena, "output", text, unheard);
    /* The warning is of a NaN, which must not pass for null. */
    return document && unheard->counts[SEVERITY_WARNING] == 0 ? document->root : NULL;
}

static const char *dump(Arena *arena, const json_t *value, size_t flags)
{
    return arena_adopt(arena, json_dumps(value, JSON_ENCODE_ANY | flags), free);
}

Bytes json_canonical(Arena *arena, const json_t *value)
{
    const char *text = dump(arena, value, JSON_COMPACT | JSON_SORT_KEYS);
    return (Bytes){text, strlen(text)};
}

const char *json_shown(Arena *arena, const json_t *value)
{
    return json_is_real(value) ? text_from_number(arena, json_real_value(value))
                               : dump(arena, value, JSON_REAL_PRECISION(DBL_DIG));
}

const char *json_member_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

double json_member_number(const json_t *object, const char *key, double otherwise)
{
    const json_t *member = json_object_get(object, key);
    return json_is_number(member) ? json_number_value(member) : otherwise;
}
