/* One subject's one try at one task, in a fresh folder and a fresh process. */
#ifndef RUN_SUITE_ATTEMPT_H
#define RUN_SUITE_ATTEMPT_H

#include "run/process/kept_files.h"
#include "run/process/workspace.h"
#include "run/suite/suite_file.h"

typedef struct {
    const SuiteFile *suite;
    const SuiteSubject *subject;
    const SuiteTask *task;
    const TaskPlan *plan;
    const char *checkout; /* may be NULL */
    Workspace *copies;    /* for artifacts, on the file system that they are to stay on */
    Workspace *workspace;
} TaskAssignment;

/* Its message and excerpts are masked, but not sanitized yet. */
typedef struct {
    Judgement judgement;
    ProcessUsage usage;
    const char *output; /* excerpts */
    const char *errors;
    size_t dropped;       /* bytes of output beyond the limit */
    const char *revision; /* of MCP, or NULL */
    KeptFiles artifacts;
    const char *feedback; /* for the next attempt; NULL after a pass */
} TaskAttempt;

/* The folder goes with the arena. `feedback` is "" at first. */
TaskAttempt attempt_run(Arena *arena, const TaskAssignment *assignment, Launcher *launcher,
                        const char *feedback);

/* All but the paths in the workspace. */
Placeholders assignment_placeholders(Arena *arena, const TaskAssignment *assignment);

/* The subject's program, with the task's arguments. */
CommandLine assignment_command(const TaskAssignment *assignment, Placeholders *placeholders);

#endif
