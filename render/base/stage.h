/*
 * A folder that is built beside its target and takes the target's place in one step, together
 * with at most one file elsewhere. Whatever happens first, the earlier folder stays whole.
 */
#ifndef BASE_STAGE_H
#define BASE_STAGE_H

#include "base/diagnostics.h"
#include "base/digest.h"

typedef struct Stage Stage;

/* Whether the folder that is there may go. If not, it says why. */
typedef bool StageGuard(const char *folder, Diagnostics *diagnostics);

/* NULL, with a diagnostic, on failure. So with the rest: false comes with a diagnostic. */
Stage *stage_open(Arena *arena, const char *target, Diagnostics *diagnostics);

/* Clears away what was not committed, and what was replaced. */
void stage_close(Stage *stage);

/* Where a file of the stage is for now. Every `name` is relative, and has no "..". */
const char *stage_path(const Stage *stage, const char *name);

bool stage_write(Stage *stage, const char *name, Bytes content);

/* `sum` is of the bytes that were written. */
bool stage_copy(Stage *stage, const char *name, const char *source, Sum *sum);

/* Opens the file that is to land at `path` when the folder does. The caller closes it. */
bool stage_companion(Stage *stage, const char *path, int *descriptor);

/* Asks the guard while no other stage can replace the folder. */
bool stage_may_replace(Arena *arena, const char *target, StageGuard *guard,
                       Diagnostics *diagnostics);

bool stage_commit(Stage *stage, StageGuard *guard);

#endif
