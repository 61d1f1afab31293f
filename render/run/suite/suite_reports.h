/* From a run's journal to its reports. */
#ifndef RUN_SUITE_SUITE_REPORTS_H
#define RUN_SUITE_SUITE_REPORTS_H

#include "run/suite/journal.h"

/*
 * Writes a run report for each subject, the task list, the timings and the A/B reports. A task
 * without an entry is not_run, and `absence` says why.
 */
bool suite_reports_write(Arena *arena, const JournalRequest *run, const Journal *journal,
                         const char *absence, Diagnostics *diagnostics);

#endif
