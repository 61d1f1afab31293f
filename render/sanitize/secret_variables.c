#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for memmem

#include "sanitize/secret_variables.h"

#include "sanitize/local_path.h"
#include "sanitize/recognise.h"

#include <string.h>

enum {
    SHORTEST_SOUGHT = 6
};

/* What CI recipes give their throw-away databases. */
static const char stock_passwords[] = "changeme example password postgres secret testing";

static Bytes name_of(const char *assignment)
{
    return (Bytes){assignment, strcspn(assignment, "=")};
}

static const char *value_of(const char *assignment)
{
    const char *end = assignment + name_of(assignment).size;
    return end + (*end == '=');
}

/* MODEL_KEY and GHTOKEN leave doubt, which a value that is unlike a word settles. */
static bool is_secret(const char *assignment)
{
    const Bytes value = bytes_of_text(value_of(assignment));
    if (key_kind_of_setting(name_of(assignment)) >= KEY_SECRET) {
        return secret_is_value(KEY_SECRET, value);
    }
    static const char *const ends[] = {"KEY", "TOKEN", "PASS", "PASSWORD",    "SECRET",
                                       "_PW", "_DSN",  "CRED", "WEBHOOK_URL", "CONNECTION_STRING"};
    g_autofree char *name = g_ascii_strup(assignment, (gssize)name_of(assignment).size);
    size_t length = strlen(name);
    while (length > 0 && strchr(G_CSET_DIGITS "_", name[length - 1])) {
        length--;
    }
    name[length - (length > 1 && name[length - 1] == 'S' && name[length - 2] != 'S')] = '\0';
    bool is_named_so = false;
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        is_named_so |= text_has_suffix(name, ends[i]);
    }
    return is_named_so && secret_is_value(KEY_TOKEN, value);
}

const Strings *secret_variables_inherited(void)
{
    static Strings variables;
    static Arena *arena;
    if (g_once_init_enter(&arena)) {
        Arena *lasting = arena_new();
        char **all = arena_adopt(lasting, g_get_environ(), (GDestroyNotify)g_strfreev);
        for (; *all; all++) {
            if (is_secret(*all)) {
                LIST_PUSH(lasting, variables, *all);
            }
        }
        strings_sort(&variables);
        g_once_init_leave(&arena, lasting);
    }
    return &variables;
}

Strings secret_variables_with(Arena *arena, const Strings *assignments)
{
    Strings variables = {0};
    LIST_EACH (assignment, *assignments) {
        if (is_secret(*assignment)) {
            LIST_PUSH(arena, variables, *assignment);
        }
    }
    LIST_EXTEND(arena, variables, *secret_variables_inherited());
    return variables;
}

/* A path only says where a secret is kept. Of a value with several lines, most are mere syntax. */
static Strings telling_parts(Arena *arena, const char *value)
{
    Strings parts = {0};
    char **lines = arena_adopt(arena, g_strsplit(value, "\n", -1), (GDestroyNotify)g_strfreev);
    for (char **line = lines; *line; line++) {
        const Bytes part = bytes_of_text(g_strstrip(*line));
        const bool is_telling = lines[1] ? secret_is_distinctive(part)
                                         : !prose_is_listed_in_any_case(part, stock_passwords);
        const bool is_path =
            local_path_is_absolute(part.data) && g_file_test(part.data, G_FILE_TEST_EXISTS);
        if (part.size >= SHORTEST_SOUGHT && is_telling && !is_path) {
            LIST_PUSH(arena, parts, part.data);
        }
    }
    return parts;
}

SecretPlace secret_variables_find(Arena *arena, const Strings *variables, Bytes content)
{
    LIST_EACH (variable, *variables) {
        const Strings parts = telling_parts(arena, value_of(*variable));
        LIST_EACH (part, parts) {
            const char *found = memmem(content.data, content.size, *part, strlen(*part));
            if (!found) {
                continue;
            }
            SecretPlace place = {arena_strndup(arena, *variable, name_of(*variable).size), 1};
            for (const char *at = content.data; at < found; at++) {
                place.line += *at == '\n';
            }
            return place;
        }
    }
    return (SecretPlace){0};
}

Strings secret_variables_inherited_values(Arena *arena)
{
    Strings values = {0};
    LIST_EACH (variable, *secret_variables_inherited()) {
        const Strings parts = telling_parts(arena, value_of(*variable));
        LIST_EACH (part, parts) {
            /* CACHE_KEY may hold a commit, and MODEL_KEY the name of a subject. */
            if (key_kind_of_setting(name_of(*variable)) >= KEY_SECRET &&
                secret_is_distinctive(bytes_of_text(*part))) {
                LIST_PUSH(arena, values, *part);
            }
        }
    }
    return values;
}
