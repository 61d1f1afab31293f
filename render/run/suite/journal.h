/*
 * The results of a run so far, as schema/journal.schema.json describes them. Each is on disk, in a
 * hidden file of the output folder, as soon as it is known. The reports are made from these.
 */
#ifndef RUN_SUITE_JOURNAL_H
#define RUN_SUITE_JOURNAL_H

#include "run/git/checkout.h"
#include "run/suite/run_folder.h"
#include "run/suite/suite_part.h"

typedef struct Journal Journal;

typedef struct {
    const SuitePart *part;
    const Checkout *checkouts; /* one for each subject */
    RunFolder folder;
    bool resumes;
} JournalRequest;

/*
 * Claims the folder until the arena is dropped. Of an earlier run there, it removes the results
 * that are to be run again, with their files, and keeps the rest. NULL, with a diagnostic, on
 * failure.
 */
Journal *journal_open(Arena *arena, const JournalRequest *request, Diagnostics *diagnostics);

/* Takes over an entry from task_entry_new, and puts its artifacts in place. False, with a
 * diagnostic. */
bool journal_add(Journal *journal, const SuiteTask *task, const SuiteSubject *subject,
                 json_t *entry, const KeptFiles *artifacts);

/* NULL if there is none yet. */
json_t *journal_entry(const Journal *journal, const SuiteTask *task, const SuiteSubject *subject);

/* STATUS_NOT_RUN for a NULL entry. */
Status journal_entry_status(const json_t *entry);

#endif
