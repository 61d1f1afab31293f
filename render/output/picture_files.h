/* Which of the pictures that are on disk were written by Proofsheet, going by their stamps. */
#ifndef OUTPUT_PICTURE_FILES_H
#define OUTPUT_PICTURE_FILES_H

#include "output/picture.h"

/* The scene's digest in the file at `path`, or NULL unless the file is just as it was stamped. */
const char *picture_file_digest(Arena *arena, const Writer *writer, const char *path);

/* What gives leave to replace a file at a picture's path. */
typedef enum {
    REPLACE_UNEDITED, /* an intact stamp */
    REPLACE_STAMPED,  /* any stamp: a config has claimed the path, and a merge may have edited it */
    REPLACE_ANY,      /* the user named the file */
} ReplacePolicy;

/*
 * Reports each file that is in the way of `pictures`, which were planned for `path`. The pages of a
 * split PNG replace only earlier pages. Returns the files of an earlier picture at `path` that
 * these leave stale.
 */
Strings picture_files_check(Arena *arena, const Pictures *pictures, const char *path,
                            ReplacePolicy policy, Diagnostics *diagnostics);

#endif
