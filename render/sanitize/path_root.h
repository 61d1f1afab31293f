/* How an absolute path starts, in the spelling of any system. */
#ifndef SANITIZE_PATH_ROOT_H
#define SANITIZE_PATH_ROOT_H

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

#endif
