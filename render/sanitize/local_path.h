/* Telling a local path from its look-alikes, and saying how much of it may be published. */
#ifndef SANITIZE_LOCAL_PATH_H
#define SANITIZE_LOCAL_PATH_H

#include "base/text.h"
#include "sanitize/edition.h"

/* What the field that a text is in says about it. */
typedef enum {
    HINT_NONE,
    HINT_ROUTE,     /* a route or a JSON pointer is expected */
    HINT_PATH,      /* a path is expected */
    HINT_FILE_NAME, /* all of it is one path, even if relative, and only its name is wanted */
} PathHint;

typedef struct {
    const char *text;
    PathHint hint;
    const Strings *roots;
    GHashTable *folders; /* from local_path_known_folders, or NULL */
    Edition edition;
} PathSearch;

/* If it is local, the text from `start` to `end` is to become `placeholder` followed by `kept`. */
typedef struct {
    bool is_local;
    const char *end; /* also of a look-alike, in which no other path starts */
    const char *placeholder;
    Bytes kept;
    Bytes user; /* whose home folder it leads through, if that is beyond doubt */
    const char *start;
} LocalPath;

/* Judges what starts at `at`. Where that is nothing like a path, `end` is `at`. */
LocalPath local_path_read(const PathSearch *search, const char *at);

bool local_path_is_absolute(const char *path);

/* A set of folders that are known to be local, although they could pass for routes. */
GHashTable *local_path_known_folders(Arena *arena);
void local_path_add_folder(Arena *arena, GHashTable *folders, const char *path);

/* Rewrites a path to what all its spellings share: no scheme, and one slash between names. */
char *local_path_key(char *path);

#endif
