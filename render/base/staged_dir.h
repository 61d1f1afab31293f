/*
 * A folder that is built beside its target and takes the target's place in one step, together
 * with at most one file elsewhere. Whatever happens first, the earlier folder stays whole.
 */
#ifndef BASE_STAGED_DIR_H
#define BASE_STAGED_DIR_H

#include "base/diagnostics.h"
#include "base/digest.h"

typedef struct StagedDir StagedDir;

/* Whether the folder that is there may go. If not, it says why. */
typedef bool ReplaceCheck(const char *folder, Diagnostics *diagnostics);

/* NULL, with a diagnostic, on failure. So with the rest: false comes with a diagnostic. */
StagedDir *staged_dir_open(Arena *arena, const char *target, Diagnostics *diagnostics);

/* Clears away what was not committed, and what was replaced. */
void staged_dir_close(StagedDir *stage);

/* Where a file of the stage is for now. Every `name` is relative, and has no "..". */
const char *staged_dir_path(const StagedDir *stage, const char *name);

bool staged_dir_write(StagedDir *stage, const char *name, Bytes content);

/* `sum` is of the bytes that were written. */
bool staged_dir_copy(StagedDir *stage, const char *name, const char *source, FileHash *sum);

/* Opens the file that is to land at `path` when the folder does. The caller closes it. */
bool staged_dir_companion(StagedDir *stage, const char *path, int *descriptor);

/* Asks the guard while no other stage can replace the folder. */
bool staged_dir_may_replace(Arena *arena, const char *target, ReplaceCheck *guard,
                            Diagnostics *diagnostics);

/* What replaces something is synced first. */
bool staged_dir_commit(StagedDir *stage, ReplaceCheck *guard);

#endif
