#include "run/git/revision.h"

#include "analysis/history/branches.h"
#include "base/text.h"
#include "base/timestamp.h"
#include "base/web_address.h"
#include "run/git/ci_variables.h"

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

static size_t rank_of(const char *branch)
{
    size_t rank = 0;
    while (main_lines[rank] && !text_equal(main_lines[rank], branch)) {
        rank++;
    }
    return rank;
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

/* Of a commit that is checked out by itself: a main line that leads through it, else any branch. */
static const char *find_branch_with(Arena *arena, const char *hash)
{
    const char *refs = GIT(arena, "for-each-ref", "--format=%(refname)", "--contains", hash,
                           "refs/heads", "refs/remotes/origin");
    g_auto(GStrv) lines = g_strsplit(refs ? refs : "", "\n", -1);
    const char *found = NULL;
    for (char **line = lines; *line; line++) {
        const char *name =
            *line +
            strlen(text_has_prefix(*line, "refs/heads/") ? "refs/heads/" : "refs/remotes/origin/");
        if (!text_equal(name, "HEAD") && (!found || rank_of(name) < rank_of(found))) {
            found = arena_strdup(arena, name);
        }
    }
    return found;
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
    revision.branch = !revision.branch && hash ? find_branch_with(arena, hash) : revision.branch;
    revision.branch = revision.branch ? revision.branch : build.tag;
    revision.details = hash ? details_of(arena, hash) : (CommitDetails){0};
    revision.details.repository = web_address_of_remote(
        arena, build.repository ? build.repository : GIT(arena, "remote", "get-url", "origin"));
    return revision;
}
