/* A task's checks: read from a suite, and applied to what the subject replied. */
#ifndef RUN_SUITE_CHECKS_H
#define RUN_SUITE_CHECKS_H

#include "model/status.h"
#include "run/spec_file.h"
#include "validate/pattern.h"

enum {
    JUDGEMENT_FULL_SCORE = 100
};

typedef struct {
    Status status;
    double score;
    const char *message; /* may be NULL; so may the next */
    const char *detail;  /* all that a verifier said, for the next attempt */
    bool is_crash;
} Judgement;

typedef struct TaskCheckKind TaskCheckKind;

typedef struct {
    const TaskCheckKind *kind;
    const json_t *value; /* under the kind's key, or else under "equals" */
    const char *text;    /* to contain, or the pointer */
    const Pattern *pattern;
    Strings words;   /* of a verifier */
    Measure seconds; /* that it may take */
} TaskCheck;

typedef LIST(TaskCheck) TaskChecks;

/* Appends those in the array, which may be NULL. */
void checks_read(const SpecFile *file, const json_t *array, const PlaceholderScope *scope,
                 TaskChecks *checks);

bool checks_have_verifier(const TaskChecks *checks);

typedef struct {
    const Reply *reply;
    Placeholders *placeholders; /* whose arena has the results */
    Launcher *launcher;         /* an idle one, if there is a verifier */
    double seconds;             /* for a verifier that has no time of its own */
} CheckContext;

/* The first failure, or else the lowest score. A reply that is not complete fails them all. */
Judgement checks_apply(const CheckContext *context, const TaskChecks *checks);

/* Nothing but a pass has a score. */
Judgement judgement_of(Status status, const char *message);

#endif
