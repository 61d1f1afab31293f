/*
 * Where a path in running text ends, and what it is made of.
 *
 * Spaces are the hard part, but less so than it seems. The last component is kept, so it does not
 * matter where that ends, unless it is a user's name. What has to be decided is whether the words
 * up to the next separator name a folder ("Program Files\") or go on with the sentence
 * ("out failed 5/10").
 */
#ifndef SANITIZE_PATH_EXTENT_H
#define SANITIZE_PATH_EXTENT_H

#include "base/text.h"

typedef enum {
    ROOT_NONE,
    ROOT_SLASH,  /* /opt/x */
    ROOT_DRIVE,  /* C:\x; the drive is the first component */
    ROOT_SERVER, /* \\server\share; the server is the first component */
} RootKind;

typedef struct {
    RootKind kind;
    const char *body;   /* the first component */
    size_t backslashes; /* in one separator: 2 where they are doubled, 0 in a POSIX path */
    bool is_url;        /* it started with file: */
    bool is_certain;    /* routes and JSON pointers do not start like this */
} PathRoot;

/* Takes no notice of what comes before `at`. */
PathRoot path_root_read(const char *at);

/* Moves past the separators at `at`, if there are any. */
const char *path_root_skip_separators(const PathRoot *root, const char *at);

/* If the path is `folder` or lies under it, where that folder's name ends in the path; or NULL. */
const char *path_root_skip_folder(const PathRoot *root, const char *folder);

/* How readily a space is taken for part of a folder's name. */
typedef enum {
    SPACES_DOUBTED,  /* it may be no path at all */
    SPACES_POSSIBLE, /* a path in a sentence */
    SPACES_LIKELY,   /* a path in quotes, or in a field that holds one */
} Spaces;

typedef struct {
    Spaces spaces;
    bool opens_text;       /* nothing comes before the path */
    const char *known_end; /* all before this is known to be in the path; may be NULL */
} PathClues;

typedef struct {
    const char *end;
    size_t count; /* of components */
    Bytes first;
    Bytes last;
    Bytes user;      /* the name of the innermost home folder on the way, or empty */
    Bytes homes;     /* the name of the folder that holds it */
    bool is_account; /* that folder is where a system keeps them, not a project's src/users */
    bool is_home;    /* the last component would give that name away */
    bool has_number; /* a component is an index, or a route's parameter */
    bool has_marker; /* a component is seen only in file systems: .venv, node_modules */
} PathExtent;

/* Whether no path goes on past this character. */
bool path_extent_is_stop(const char *at);

PathExtent path_extent_measure(const PathRoot *root, const PathClues *clues);

#endif
