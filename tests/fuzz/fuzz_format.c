/* The grammars of the `format` keyword. Each line is a string. */
#include "fuzz.h"

#include "validate/format.h"

#include <string.h>

/* What the first accepts, so must the second, between the prefix and the suffix. */
static const struct {
    const char *narrow;
    const char *wide;
    const char *prefix;
    const char *suffix;
} inclusions[] = {
    {"date", "date-time", "", "T00:00:00Z"},
    {"time", "date-time", "2024-02-29T", ""},
    {"duration", "uri-reference", "", ""},
    {"hostname", "uri", "https://", "/"},
    {"ipv4", "ipv6", "::ffff:", ""},
    {"ipv6", "uri", "https://[", "]/"},
    {"uri", "uri-reference", "", ""},
    {"uuid", "uri", "urn:uuid:", ""},
    {"json-pointer", "relative-json-pointer", "0", ""},
};

static const char *const others[] = {"email", "regex", "uri-reference", "date-time",
                                     "relative-json-pointer"};

static bool accepts(const char *format, const char *text)
{
    return string_format_accepts(string_format_lookup(format), (Bytes){text, strlen(text)});
}

static void check_string(Arena *arena, const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(inclusions); i++) {
        const char *wrapped =
            arena_printf(arena, "%s%s%s", inclusions[i].prefix, text, inclusions[i].suffix);
        PROMISE(!accepts(inclusions[i].narrow, text) || accepts(inclusions[i].wide, wrapped));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        accepts(others[i], text);
    }
}

void fuzz(Arena *arena, Bytes input)
{
    if (!g_utf8_validate_len(input.data, input.size, NULL)) {
        return;
    }
    char **lines = arena_adopt(arena, g_strsplit(input.data, "\n", 0), (GDestroyNotify)g_strfreev);
    for (; *lines; lines++) {
        check_string(arena, *lines);
    }
}
