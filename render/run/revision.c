#include "run/revision.h"

#include "base/text.h"
#include "base/timestamp.h"
#include "base/web_address.h"
#include "run/ci_variables.h"

#include <string.h>

/* What git prints. NULL if it fails, or is not there. */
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
    return output;
}

#define GIT(arena, ...) ask_git(arena, (const char *[]){"git", __VA_ARGS__, NULL})

static const char *hash_of(Arena *arena, const char *name)
{
    return GIT(arena, "rev-parse", "--verify", "--end-of-options",
               arena_printf(arena, "%s^{commit}", name));
}

/* A shallow clone hides a commit's parents everywhere but in its own header, and its depth too. */
static CommitDetails details_of(Arena *arena, const char *hash)
{
    CommitDetails details = {.subject = GIT(arena, "show", "--no-patch", "--no-show-signature",
                                            "--encoding=UTF-8", "--format=%s", hash)};
    const char *header = GIT(arena, "cat-file", "commit", hash);
    for (const char *line = header ? strchr(header, '\n') : NULL;
         line && text_has_prefix(line, "\nparent "); line = strchr(line + 1, '\n')) {
        const char *parent = line + strlen("\nparent ");
        LIST_PUSH(arena, details.parents, arena_strndup(arena, parent, strcspn(parent, "\n")));
    }
    const bool is_whole = text_equal(GIT(arena, "rev-parse", "--is-shallow-repository"), "false");
    const char *depth = is_whole ? GIT(arena, "rev-list", "--count", hash) : NULL;
    details.depth = depth ? (size_t)g_ascii_strtoull(depth, NULL, 10) : 0;
    return details;
}

const char *revision_branch(Arena *arena)
{
    const CiBuild build = ci_build(arena);
    const char *checked_out =
        build.target && build.branch ? NULL : GIT(arena, "symbolic-ref", "--short", "HEAD");
    return checked_out ? checked_out : build.branch;
}

Revision revision_find(Arena *arena, const char *named, Diagnostics *diagnostics)
{
    const CiBuild build = ci_build(arena);
    const char *of_ci = build.commit;
    const char *hash = hash_of(arena, named ? named : "HEAD");
    const bool is_fleeting = !named || text_equal(named, "HEAD") || strpbrk(named, "~^@");
    Revision revision = {hash && is_fleeting ? hash
                         : named             ? named
                                             : of_ci,
                         .branch = revision_branch(arena)};
    if (!named && hash && of_ci && !text_has_prefix(hash, of_ci)) {
        diagnostics_report(diagnostics, NULL, RULE_HISTORY_COMMIT,
                           "the run is added for %.12s, which is checked out here, but the CI's "
                           "commit is %.12s; settle it with --commit",
                           hash, of_ci);
    }
    revision.date = hash ? timestamp_or_null(GIT(arena, "show", "--no-patch", "--no-show-signature",
                                                 "--format=%cI", hash))
                         : NULL;
    revision.details = hash ? details_of(arena, hash) : (CommitDetails){0};
    revision.details.repository = web_address_of_remote(
        arena, build.repository ? build.repository : GIT(arena, "remote", "get-url", "origin"));
    return revision;
}
