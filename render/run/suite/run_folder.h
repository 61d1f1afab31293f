/*
 * The reports and artifacts in a run's output folder. Only files that a journal vouches for are
 * replaced or removed. Whatever returns false has added a diagnostic.
 */
#ifndef RUN_SUITE_RUN_FOLDER_H
#define RUN_SUITE_RUN_FOLDER_H

#include "run/process/kept_files.h"
#include "run/suite/suite_file.h"

typedef struct {
    Arena *arena;
    const char *path;
    const char *artifacts; /* the folder in it */
    Diagnostics *diagnostics;
} RunFolder;

RunFolder run_folder_at(Arena *arena, const char *path, Diagnostics *diagnostics);

/* Every report that a run of the suite may write. */
Strings run_folder_report_names(Arena *arena, const SuiteFile *suite);

/* The reports that the run with this journal header wrote. `header` may be NULL. */
Strings run_folder_own_reports(const RunFolder *folder, const json_t *header);

/* Whether the suite's reports would replace no file but those in `own`. */
bool run_folder_check_reports(const RunFolder *folder, const SuiteFile *suite, const Strings *own);

/* The rest take the "kept" of a journal's entry, which may be NULL. */

/* "SUBJECT/TASK", where that result's files go under artifacts/. */
const char *run_folder_place(Arena *arena, const SuiteTask *task, const SuiteSubject *subject);

/* Whether no file is gone. */
bool run_folder_has_artifacts(const RunFolder *folder, const json_t *kept);

/* Whether each path is free, or has the file with that hash. */
bool run_folder_check_artifacts(const RunFolder *folder, const json_t *kept);

/* Removes the files that still have their hashes, and the folders that this leaves empty. */
void run_folder_remove_artifacts(const RunFolder *folder, const json_t *kept);

/* Moves the copies to their `place`. */
bool run_folder_add_artifacts(const RunFolder *folder, const char *place, const KeptFiles *copies);

#endif
