#include "load/fingerprint.h"

#include <inttypes.h>
#include <string.h>

static uint64_t mix(uint64_t state, uint64_t input)
{
    state = (state ^ input) * UINT64_C(0x9E3779B97F4A7C15) + 1;
    return state ^ state >> 29;
}

static uint64_t hash_bytes(uint64_t state, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        state = mix(state, (unsigned char)bytes[i]);
    }
    return state;
}

static uint64_t hash_value(const json_t *value)
{
    if (json_is_number(value)) {
        const double number = json_number_value(value) + 0.0;
        return hash_bytes(JSON_REAL, (const char *)&number, sizeof number);
    }
    uint64_t state = mix(0, json_typeof(value));
    state = hash_bytes(state, json_string_value(value), json_string_length(value));
    for (size_t i = 0; i < json_array_size(value); i++) {
        state = mix(state, hash_value(json_array_get(value, i)));
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach ((json_t *)value, key, member) {
        /* A sum, so that the order of the members does not matter. */
        state += mix(hash_bytes(JSON_OBJECT, key, strlen(key)), hash_value(member));
    }
    return state;
}

const char *fingerprint(Arena *arena, const json_t *value)
{
    return arena_printf(arena, "%016" PRIx64, hash_value(value));
}
