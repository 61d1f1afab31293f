/* A folder with all that is under it. Nothing here follows a symbolic link that it meets there. */
#ifndef BASE_DIR_WALK_H
#define BASE_DIR_WALK_H

#include "base/diagnostics.h"

typedef enum {
    DIR_ENTRY_FILE,
    DIR_ENTRY_LINK,
    DIR_ENTRY_OTHER, /* a pipe, a socket or a device */
} DirEntryKind;

typedef struct {
    const char *path; /* from the folder */
    DirEntryKind kind;
} DirEntry;

typedef LIST(DirEntry) DirEntries;

/* Everything that is not itself a folder, in the same order on every system. */
bool dir_walk(Arena *arena, const char *folder, DirEntries *entries, Diagnostics *diagnostics);

/* Removes a file or a folder, as far as it can. */
void dir_remove(const char *path);

#endif
