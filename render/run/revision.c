#include "run/revision.h"

#include "base/text.h"
#include "base/timestamp.h"

#include <string.h>

/* Of GitHub, GitLab, CircleCI, Buildkite, Azure, Bitbucket, Travis and Jenkins. */
static const char *const commit_variables[] = {
    "GITHUB_SHA",       "CI_COMMIT_SHA",       "CIRCLE_SHA1",
    "BUILDKITE_COMMIT", "BUILD_SOURCEVERSION", "BITBUCKET_COMMIT",
    "TRAVIS_COMMIT",    "GIT_COMMIT",          NULL};
static const char *const branch_variables[] = {"GITHUB_HEAD_REF",    "GITHUB_REF_NAME",
                                               "CI_COMMIT_REF_NAME", "CIRCLE_BRANCH",
                                               "BUILDKITE_BRANCH",   "BUILD_SOURCEBRANCHNAME",
                                               "BITBUCKET_BRANCH",   "TRAVIS_BRANCH",
                                               "BRANCH_NAME",        NULL};

static const char *first_set(const char *const *variables)
{
    while (*variables && text_is_empty(g_getenv(*variables))) {
        variables++;
    }
    return *variables ? g_getenv(*variables) : NULL;
}

/* The last line that git prints. NULL if it fails, or is not there. */
static const char *ask_git(Arena *arena, const char *const *words)
{
    char *output = NULL;
    int status = 0;
    const bool ran =
        g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                     NULL, NULL, &output, NULL, &status, NULL);
    if (!arena_take(arena, output) || !ran || status != 0 || !*g_strchomp(output)) {
        return NULL;
    }
    return strrchr(output, '\n') ? strrchr(output, '\n') + 1 : output;
}

#define GIT(arena, ...) ask_git(arena, (const char *[]){"git", __VA_ARGS__, NULL})

static const char *hash_of(Arena *arena, const char *name)
{
    return GIT(arena, "rev-parse", "--verify", "--end-of-options",
               arena_printf(arena, "%s^{commit}", name));
}

Revision revision_find(Arena *arena, const char *named, Diagnostics *diagnostics)
{
    const char *of_ci = first_set(commit_variables);
    const char *hash = hash_of(arena, named ? named : "HEAD");
    const bool is_fleeting = !named || text_equal(named, "HEAD") || strpbrk(named, "~^@");
    Revision revision = {hash && is_fleeting ? hash
                         : named             ? named
                                             : of_ci,
                         .branch = GIT(arena, "symbolic-ref", "--short", "HEAD")};
    if (!named && hash && of_ci && !text_has_prefix(hash, of_ci)) {
        diagnostics_report(diagnostics, NULL, RULE_HISTORY_COMMIT,
                           "the run is added for %.12s, which is checked out here, but the CI's "
                           "commit is %.12s; settle it with --commit",
                           hash, of_ci);
    }
    revision.date =
        hash ? timestamp_or_null(GIT(arena, "show", "--no-patch", "--format=%cI", hash)) : NULL;
    revision.branch = revision.branch ? revision.branch : first_set(branch_variables);
    return revision;
}
