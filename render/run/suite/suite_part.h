/* The part of a suite that is to be run. */
#ifndef RUN_SUITE_SUITE_PART_H
#define RUN_SUITE_SUITE_PART_H

#include "run/suite/suite_file.h"

typedef struct {
    const SuiteFile *suite;
    bool *has_subject;
    bool *has_task;
} SuitePart;

/*
 * The subjects that are named, or all if none is, and the tasks whose id or category matches the
 * filter, which may be NULL. NULL, with a diagnostic, if that is nothing.
 */
const SuitePart *suite_part_new(Arena *arena, const SuiteFile *suite, const Strings *subjects,
                                const char *filter, Diagnostics *diagnostics);

bool suite_part_has(const SuitePart *part, const SuiteTask *task, const SuiteSubject *subject);
bool suite_part_is_whole(const SuitePart *part);

/* What would be run, as a shell would have it. The values of `env` are left out. */
Strings suite_part_describe(Arena *arena, const SuitePart *part);

#endif
