/* A folder with all that is under it. Nothing here follows a symbolic link that it meets there. */
#ifndef BASE_TREE_H
#define BASE_TREE_H

#include "base/diagnostics.h"

typedef enum {
    LEAF_FILE,
    LEAF_LINK,
    LEAF_OTHER, /* a pipe, a socket or a device */
} LeafKind;

typedef struct {
    const char *path; /* from the folder */
    LeafKind kind;
} Leaf;

typedef LIST(Leaf) Leaves;

/* Everything that is not itself a folder, in the same order on every system. */
bool tree_list(Arena *arena, const char *folder, Leaves *leaves, Diagnostics *diagnostics);

/* Removes a file or a folder, as far as it can. */
void tree_remove(const char *path);

/* Absolute, and free of links as far as it exists. */
const char *tree_resolve(Arena *arena, const char *path);

/* Whether `path` leads to the folder or to something under it. Neither need exist. */
bool tree_holds(Arena *arena, const char *folder, const char *path);

/* The way from a folder to a path, by their names alone: "../assets/a.svg", or ".". */
const char *tree_relative(Arena *arena, const char *folder, const char *path);

/* These go by the names alone too. */
char *tree_parent(Arena *arena, const char *path);
char *tree_absolute(Arena *arena, const char *path);
const char *tree_join(Arena *arena, const char *folder, const char *name);

#endif
