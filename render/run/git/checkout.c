#include "run/git/checkout.h"

#include "run/masks.h"

enum {
    LONGEST_OBSTACLE = 1000
};

/* Inside a git hook, these would point git and the build at the user's own checkout. */
static const char *const git_variables[] = {
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY",
};

typedef struct {
    const CheckoutContext *context;
    const SuiteSubject *subject;
    Checkout *checkout;
    Placeholders placeholders;
} CheckoutStep;

static CheckoutStep step_new(const CheckoutContext *context, const SuiteSubject *subject,
                             Checkout *checkout)
{
    const Placeholders placeholders = {
        context->arena, .values = {[PLACEHOLDER_SUITE] = context->suite->file->folder,
                                   [PLACEHOLDER_SUBJECT] = subject->name}};
    return (CheckoutStep){context, subject, checkout, placeholders};
}

/* The last line of its output, or NULL if it failed. */
static const char *run(const CheckoutStep *step, CommandLine command, const char *failure)
{
    Arena *arena = step->context->arena;
    for (size_t i = 0; i < G_N_ELEMENTS(git_variables); i++) {
        LIST_PUSH(arena, command.env, git_variables[i]);
    }
    const ProcessLimits limits = {step->subject->git.seconds, PROCESS_DEFAULT_OUTPUT};
    const Reply reply =
        process_run(arena, step->context->launcher, &command, (ProcessInput){0}, limits);
    if (reply.kind == REPLY_ANSWERED) {
        return last_line_of(arena, reply.text);
    }
    const Masks masks = masks_of(&step->placeholders, &command.env);
    const Bytes log = reply.errors.size > 0 ? reply.errors : reply.text;
    const char *end = masked_end(arena, &masks, log, LONGEST_OBSTACLE);
    step->checkout->obstacle = g_strchomp(
        arena_printf(arena, "%s: %s%s%s", failure, reply.account, *end ? ": " : "", end));
    return NULL;
}

/* The arguments end with NULL. */
static const char *git(const CheckoutStep *step, const char *folder, const char *failure,
                       const char *const *arguments)
{
    const char *start[] = {"git", "-c", "core.hooksPath=/dev/null", "-C", folder};
    Arena *arena = step->context->arena;
    CommandLine command = {.folder = step->context->suite->file->folder};
    LIST_EXTEND(arena, command.words, STRINGS_OF(start));
    for (; *arguments; arguments++) {
        LIST_PUSH(arena, command.words, *arguments);
    }
    return run(step, command, failure);
}

#define GIT(step, folder, failure, ...)                                                            \
    git(step, folder, failure, (const char *[]){__VA_ARGS__, NULL})

Checkout checkout_resolve(const CheckoutContext *context, const SuiteSubject *subject)
{
    Checkout checkout = {0};
    if (subject->git.repository) {
        CheckoutStep step = step_new(context, subject, &checkout);
        const char *ref = subject->git.ref;
        checkout.commit =
            GIT(&step, placeholders_fill(&step.placeholders, subject->git.repository),
                arena_printf(context->arena, "cannot find the commit %s", ref), "rev-parse",
                "--verify", "--end-of-options", arena_printf(context->arena, "%s^{commit}", ref));
    }
    return checkout;
}

static const char *add_worktree(CheckoutStep *step)
{
    const char *failure = "cannot check it out";
    const char *repository = placeholders_fill(&step->placeholders, step->subject->git.repository);
    const char *mirror = workspace_path(step->context->workspace, step->context->arena);
    const char *tree = workspace_path(step->context->workspace, step->context->arena);
    const char *origin = GIT(step, repository, failure, "rev-parse", "--git-common-dir");
    const bool is_there = origin &&
                          GIT(step, repository, failure, "clone", "-q", "--mirror", "--shared",
                              "--", origin, mirror) &&
                          GIT(step, ".", failure, "--git-dir", mirror, "worktree", "add", "-q",
                              "--detach", tree, step->checkout->commit);
    return is_there ? tree : NULL;
}

void checkout_build(const CheckoutContext *context, const SuiteSubject *subject, Checkout *checkout)
{
    CheckoutStep step = step_new(context, subject, checkout);
    const char *tree = checkout->commit ? add_worktree(&step) : NULL;
    if (!tree) {
        return;
    }
    step.placeholders.values[PLACEHOLDER_CHECKOUT] = tree;
    step.placeholders.values[PLACEHOLDER_DIR] = tree;
    const CommandLine build = placeholders_command(&step.placeholders, &subject->git.build);
    if (build.words.count == 0 || run(&step, build, "the build failed")) {
        checkout->folder = tree;
    }
}
