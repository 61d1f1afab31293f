#include "run/git/ci_variables.h"

#include "base/text.h"

#include <string.h>

/* Each service's variables. */
static const struct {
    const char *commit;
    const char *ref; /* the branch, unless it builds a tag or a pull request */
    const char *tag;
    const char *source;
    const char *target;
    const char *repository;
} services[] = {
    // clang-format off
    {"GITHUB_SHA", "GITHUB_REF_NAME", NULL, "GITHUB_HEAD_REF", "GITHUB_BASE_REF", NULL},
    {"CI_COMMIT_SHA", "CI_COMMIT_REF_NAME", "CI_COMMIT_TAG", "CI_MERGE_REQUEST_SOURCE_BRANCH_NAME",
     "CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "CI_PROJECT_URL"},
    {"CIRCLE_SHA1", "CIRCLE_BRANCH", "CIRCLE_TAG", NULL, NULL, "CIRCLE_REPOSITORY_URL"},
    {"BUILDKITE_COMMIT", "BUILDKITE_BRANCH", "BUILDKITE_TAG", NULL,
     "BUILDKITE_PULL_REQUEST_BASE_BRANCH", "BUILDKITE_REPO"},
    {"BUILD_SOURCEVERSION", "BUILD_SOURCEBRANCH", NULL, "SYSTEM_PULLREQUEST_SOURCEBRANCH",
     "SYSTEM_PULLREQUEST_TARGETBRANCH", "BUILD_REPOSITORY_URI"},
    {"BITBUCKET_COMMIT", "BITBUCKET_BRANCH", "BITBUCKET_TAG", NULL,
     "BITBUCKET_PR_DESTINATION_BRANCH", "BITBUCKET_GIT_HTTP_ORIGIN"},
    {"TRAVIS_COMMIT", "TRAVIS_BRANCH", "TRAVIS_TAG", "TRAVIS_PULL_REQUEST_BRANCH", "TRAVIS_BRANCH", NULL},
    {"GIT_COMMIT", "BRANCH_NAME", "TAG_NAME", "CHANGE_BRANCH", "CHANGE_TARGET", "GIT_URL"},
    {NULL, "GIT_BRANCH", NULL, NULL, NULL, NULL},
    // clang-format on
};

static const char *value_of(const char *variable)
{
    return variable && !text_is_empty(g_getenv(variable)) ? g_getenv(variable) : NULL;
}

/* Azure gives whole refs, and Jenkins the remote's name too. */
static const char *branch_in(const char *variable)
{
    const char *ref = value_of(variable);
    return !ref || text_has_prefix(ref, "refs/tags/") ? NULL
           : text_has_prefix(ref, "refs/heads/")      ? ref + strlen("refs/heads/")
           : text_has_prefix(ref, "origin/")          ? ref + strlen("origin/")
                                                      : ref;
}

CiBuild ci_build(Arena *arena)
{
    CiBuild build = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(services); i++) {
        const char *ref = value_of(services[i].ref);
        const char *tag = text_equal(value_of("GITHUB_REF_TYPE"), "tag")
                              ? value_of("GITHUB_REF_NAME")
                          : ref && text_has_prefix(ref, "refs/tags/") ? ref + strlen("refs/tags/")
                                                                      : value_of(services[i].tag);
        build.tag = tag ? arena_printf(arena, "tags/%s", tag) : build.tag;
        const char *source = branch_in(services[i].source);
        /* Travis names the target where it otherwise names the branch. */
        const bool has_target = source || !text_equal(services[i].target, services[i].ref);
        build.commit = build.commit ? build.commit : value_of(services[i].commit);
        build.branch = build.branch ? build.branch
                       : source     ? source
                       : build.tag  ? NULL
                                    : branch_in(services[i].ref);
        build.target = build.target || !has_target ? build.target : branch_in(services[i].target);
        build.repository = build.repository ? build.repository : value_of(services[i].repository);
    }
    /* A fork's main is not ours. */
    if (build.target && text_equal(build.branch, build.target)) {
        build.branch = arena_printf(arena, "fork/%s", build.branch);
    }
    if (value_of("GITHUB_SERVER_URL") && value_of("GITHUB_REPOSITORY")) {
        build.repository = arena_printf(arena, "%s/%s", value_of("GITHUB_SERVER_URL"),
                                        value_of("GITHUB_REPOSITORY"));
    }
    return build;
}
