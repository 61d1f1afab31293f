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

#include "sanitize/path_root.h"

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
