/*
 * A subject at a git ref. The repository is only read: the worktree belongs to a temporary mirror
 * that borrows its objects, so not even a kill leaves a trace in it.
 */
#ifndef RUN_GIT_CHECKOUT_H
#define RUN_GIT_CHECKOUT_H

#include "run/process/workspace.h"
#include "run/suite/suite_file.h"

typedef struct {
    const char *commit;   /* NULL until the ref is resolved */
    const char *folder;   /* NULL until it is built */
    const char *obstacle; /* why either step failed; masked, but not sanitized */
} Checkout;

/* The worktree goes with the arena. */
typedef struct {
    Arena *arena;
    const SuiteFile *suite;
    Launcher *launcher;
    Workspace *workspace;
} CheckoutContext;

/* Neither does anything for a subject without "git". */
Checkout checkout_resolve(const CheckoutContext *context, const SuiteSubject *subject);
void checkout_build(const CheckoutContext *context, const SuiteSubject *subject,
                    Checkout *checkout);

#endif
