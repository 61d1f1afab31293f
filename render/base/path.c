#include "base/path.h"

#include "base/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    return arena_take(arena, g_build_filename(folder, name, NULL));
}

char *path_parent(Arena *arena, const char *path)
{
    return arena_take(arena, g_path_get_dirname(path));
}

char *path_absolute(Arena *arena, const char *path)
{
    return arena_take(arena, g_canonicalize_filename(path, NULL));
}

const char *path_resolve(Arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved) {
        return arena_adopt(arena, resolved, free);
    }
    const char *whole = path_absolute(arena, path);
    const char *parent = path_parent(arena, whole);
    const char *name = arena_take(arena, g_path_get_basename(whole));
    return text_equal(parent, whole) ? whole : path_join(arena, path_resolve(arena, parent), name);
}

bool path_holds(Arena *arena, const char *folder, const char *path)
{
    const char *outer = path_join(arena, path_resolve(arena, folder), "/");
    return g_str_has_prefix(path_join(arena, path_resolve(arena, path), "/"), outer);
}

static const char *with_final_slash(Arena *arena, const char *path)
{
    return path_join(arena, path_absolute(arena, path), "/");
}

const char *path_relative(Arena *arena, const char *folder, const char *path)
{
    const char *from = with_final_slash(arena, folder);
    const char *to = with_final_slash(arena, path);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    GString *way = arena_string(arena);
    for (const char *at = from + shared; *at; at++) {
        g_string_append(way, *at == '/' ? "../" : "");
    }
    g_string_append(way, to + shared);
    return way->len > 0 ? g_string_truncate(way, way->len - 1)->str : ".";
}

bool path_matches_any(const Strings *globs, const char *path)
{
    LIST_EACH (glob, *globs) {
        g_autofree char *pattern = g_strndup(*glob, strlen(*glob) - text_has_suffix(*glob, "/"));
        for (const char *end = path; end; end = strchr(end, '/'), end = end ? end + 1 : NULL) {
            if (text_equal(pattern, end) || fnmatch(pattern, end, 0) == 0) {
                return true;
            }
        }
    }
    return false;
}
