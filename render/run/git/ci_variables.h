/* What a CI service says of the build: GitHub, GitLab, CircleCI, Buildkite, Azure, Bitbucket,
 * Travis or Jenkins. */
#ifndef RUN_GIT_CI_VARIABLES_H
#define RUN_GIT_CI_VARIABLES_H

#include "base/arena.h"

/* Any may be NULL. */
typedef struct {
    const char *commit;
    const char *branch; /* of a pull request, its source; of a tag, none */
    const char *tag;    /* "tags/v1.2" */
    const char *target; /* of a pull request */
    const char *repository;
} CiBuild;

CiBuild ci_build(Arena *arena);

#endif
