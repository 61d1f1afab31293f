#include "base/file_name.h"

#include "base/names.h"

#include <string.h>

enum {
    LONGEST_NAME = 200, /* in bytes */
    LONGEST_SLUG = 80,
};

const char *file_name_last(const char *path)
{
    for (const char *slash; (slash = strpbrk(path, "/\\"));) {
        path = slash + 1;
    }
    return path;
}

const char *file_name_stem(Arena *arena, const char *path)
{
    const char *name = file_name_last(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? arena_strndup(arena, name, (size_t)(dot - name)) : name;
}

/* As near to `name` as one visible component of a path can be. */
static const char *file_name_safe(Arena *arena, const char *name)
{
    char *safe = g_strdelimit(arena_strdup(arena, text_printable(arena, name)), "/\\:*?\"<>|", '_');
    const size_t length = strlen(safe);
    if (length > LONGEST_NAME) {
        safe = g_utf8_find_next_char(safe + length - LONGEST_NAME, NULL);
    }
    return *safe == '.' || !*safe ? arena_printf(arena, "_%s", safe) : safe;
}

const char *file_name_slug(Arena *arena, const char *text)
{
    GString *slug = arena_string(arena);
    const char *ascii = arena_take(arena, g_str_to_ascii(text_printable(arena, text), "C"));
    for (const char *at = ascii; *at && slug->len < LONGEST_SLUG; at++) {
        if (!g_ascii_isalnum(*at)) {
            continue;
        }
        if (slug->len > 0 && !g_ascii_isalnum(at[-1])) {
            g_string_append_c(slug, '-');
        }
        g_string_append_c(slug, g_ascii_tolower(*at));
    }
    return slug->len > 0 ? slug->str : "untitled";
}

static char *folded(Arena *arena, const char *name)
{
    return arena_take(arena, g_utf8_casefold(name, -1));
}

Strings file_names_part(Arena *arena, const Strings *names, const Strings *folders)
{
    Strings paths = {0};
    GHashTable *seen = arena_table(arena);
    GHashTable *shared = arena_table(arena);
    LIST_EACH (name, *names) {
        LIST_PUSH(arena, paths, file_name_safe(arena, *name));
        char *key = folded(arena, LIST_LAST(paths));
        if (!g_hash_table_add(seen, key)) {
            g_hash_table_add(shared, key);
        }
    }

    Names taken = names_new(arena);
    for (size_t i = 0; i < paths.count; i++) {
        const char *name = paths.items[i];
        if (!g_hash_table_contains(shared, folded(arena, name))) {
            continue;
        }
        const char *folder = file_name_safe(arena, folders->items[i]);
        while (g_hash_table_contains(seen, folded(arena, folder))) {
            folder = arena_printf(arena, "%s_", folder);
        }
        /* With the folder last, so that the number, if any, is the folder's. */
        const char *key = folded(arena, arena_printf(arena, "%s/%s", name, folder));
        const char *number = names_add_numbered(&taken, key) + strlen(key);
        paths.items[i] = arena_printf(arena, "%s%s/%s", folder, number, name);
    }
    return paths;
}
