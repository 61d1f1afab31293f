#include "base/tree.h"

#include "base/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    const char *root;
    Leaves *leaves;
    Diagnostics *diagnostics;
} Walk;

const char *tree_join(Arena *arena, const char *folder, const char *name)
{
    return arena_take(arena, g_build_filename(folder, name, NULL));
}

char *tree_parent(Arena *arena, const char *path)
{
    return arena_take(arena, g_path_get_dirname(path));
}

char *tree_absolute(Arena *arena, const char *path)
{
    return arena_take(arena, g_canonicalize_filename(path, NULL));
}

static LeafKind kind_of(mode_t mode)
{
    return S_ISREG(mode) ? LEAF_FILE : S_ISLNK(mode) ? LEAF_LINK : LEAF_OTHER;
}

static bool descend(const Walk *walk, const char *branch)
{
    Arena *arena = walk->arena;
    Strings names;
    bool is_whole =
        files_list(arena, tree_join(arena, walk->root, branch), &names, walk->diagnostics);
    LIST_EACH (name, names) {
        const char *relative = tree_join(arena, branch, *name);
        const char *path = tree_join(arena, walk->root, relative);
        struct stat status;
        if (lstat(path, &status) != 0) {
            diagnostics_report(walk->diagnostics, path, RULE_CANNOT_READ,
                               "cannot read the file: %s", strerror(errno));
            is_whole = false;
        } else if (S_ISDIR(status.st_mode)) {
            is_whole &= descend(walk, relative);
        } else {
            LIST_PUSH(arena, *walk->leaves, (Leaf){relative, kind_of(status.st_mode)});
        }
    }
    return is_whole;
}

bool tree_list(Arena *arena, const char *folder, Leaves *leaves, Diagnostics *diagnostics)
{
    *leaves = (Leaves){0};
    return descend(&(Walk){arena, folder, leaves, diagnostics}, "");
}

void tree_remove(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        unlink(path);
        return;
    }
    Arena *scratch = arena_new();
    Strings names;
    files_list(scratch, path, &names, diagnostics_new(scratch));
    LIST_EACH (name, names) {
        tree_remove(tree_join(scratch, path, *name));
    }
    rmdir(path);
    arena_drop(scratch);
}

const char *tree_resolve(Arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved) {
        return arena_adopt(arena, resolved, free);
    }
    const char *whole = tree_absolute(arena, path);
    const char *parent = tree_parent(arena, whole);
    const char *name = arena_take(arena, g_path_get_basename(whole));
    return text_equal(parent, whole) ? whole : tree_join(arena, tree_resolve(arena, parent), name);
}

bool tree_holds(Arena *arena, const char *folder, const char *path)
{
    const char *outer = tree_join(arena, tree_resolve(arena, folder), "/");
    return g_str_has_prefix(tree_join(arena, tree_resolve(arena, path), "/"), outer);
}

static const char *with_final_slash(Arena *arena, const char *path)
{
    return tree_join(arena, tree_absolute(arena, path), "/");
}

const char *tree_relative(Arena *arena, const char *folder, const char *path)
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
