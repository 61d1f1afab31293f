/* A finished task as an entry of the journal: its row of the run report, and its samples. */
#ifndef RUN_TASK_ENTRY_H
#define RUN_TASK_ENTRY_H

#include "run/attempt.h"
#include "sanitize/sanitize.h"

typedef LIST(ProcessUsage) UsageSamples;

typedef struct {
    const SuiteTask *task;
    TaskAttempt last;
    size_t attempts;      /* 0 if nothing was run */
    UsageSamples samples; /* of a timed task that passed every time */
} FinishedTask;

/* A new reference. */
json_t *task_entry_new(const FinishedTask *finished, const Sanitizer *sanitizer);

#endif
