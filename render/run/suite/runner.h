/* Runs a suite: builds its subjects, gives each the tasks, and writes the reports. */
#ifndef RUN_SUITE_RUNNER_H
#define RUN_SUITE_RUNNER_H

#include "run/suite/suite_part.h"

typedef struct {
    const char *subject;
    const char *task; /* NULL while the subject is built */
    size_t done;      /* runs of a subject, of which a timed task has many */
    size_t total;
    Measure seconds_left;
} RunProgress;

typedef struct {
    const char *subject;
    const char *task;
    Status status;
    Measure seconds;
    const char *message; /* may be NULL */
} RunNotice;

/* Either may be NULL. They are called from any thread, but one at a time. */
typedef struct {
    void (*on_start)(const RunProgress *progress);
    void (*on_finish)(const RunNotice *notice);
} RunObserver;

typedef struct {
    const SuitePart *part;
    const char *folder;
    bool resumes;
    Strings redactions;
    Launchers launchers; /* one for each untimed task that may run at once */
    RunObserver observer;
} RunRequest;

/* True if the reports were written, as they are after an interrupt too. */
bool runner_run(const RunRequest *request, Diagnostics *diagnostics);

#endif
