/*
 * The results of a run so far, as schema/journal.schema.json describes them. Each is on disk, in a
 * hidden file of the output folder, as soon as it is known. The reports are made from these.
 */
#ifndef RUN_JOURNAL_H
#define RUN_JOURNAL_H

#include "run/checkout.h"

#define JOURNAL_ARTIFACTS "artifacts"

typedef struct Journal Journal;

typedef struct {
    const SuiteFile *suite;
    const Checkout *checkouts; /* one for each subject */
    const char *folder;
    bool resumes;
} JournalRequest;

/*
 * Claims the folder until the arena is dropped. A fresh run first removes what an earlier one wrote
 * there, and nothing else. NULL, with a diagnostic, on failure.
 */
Journal *journal_open(Arena *arena, const JournalRequest *request, Diagnostics *diagnostics);

/* Takes over an entry that lacks only "subject" and "git_sha". False, with a diagnostic. */
bool journal_add(Journal *journal, const SuiteTask *task, const SuiteSubject *subject,
                 json_t *entry);

/* NULL if there is none yet. */
json_t *journal_entry(const Journal *journal, const SuiteTask *task, const SuiteSubject *subject);

/* STATUS_NOT_RUN for a NULL entry. */
Status journal_entry_status(const json_t *entry);

/* Every report that a run of the suite may write. */
Strings journal_file_names(Arena *arena, const SuiteFile *suite);

#endif
