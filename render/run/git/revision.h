/* The commit that results are of, as git or the CI's variables have it. */
#ifndef RUN_GIT_REVISION_H
#define RUN_GIT_REVISION_H

#include "base/diagnostics.h"
#include "model/dataset.h"

/* Any may be NULL. */
typedef struct {
    const char *commit;
    const char *date; /* when it was committed; RFC 3339 */
    const char *branch;
    CommitDetails details;
} Revision;

/*
 * That of the working folder, unless a commit is `named`. A name stays as it is, except one that
 * will soon mean another commit, such as HEAD~2.
 */
Revision revision_find(Arena *arena, const char *named, Diagnostics *diagnostics);

/* The branch that is being built, or NULL. */
const char *revision_branch(Arena *arena);

#endif
