/*
 * Work that is done beside its target and then renamed into place. A signal that asks us to stop
 * waits until the work is cleared away, and what a killed run left behind goes at the next run.
 */
#ifndef BASE_ASIDE_H
#define BASE_ASIDE_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct Aside Aside;

/* One at a time. */
Aside *aside_new(void);

/*
 * Removes whatever was not renamed, and the folders that were made for it if they are empty. Then
 * a signal that was kept waiting takes its course.
 */
void aside_drop(Aside *aside);

/*
 * Each makes something new in the folder of `target`, which is made if need be, and returns 0 or
 * an errno value. The path lives as long as the Aside.
 */
int aside_file(Aside *aside, const char *target, const char **path, int *descriptor);
int aside_folder(Aside *aside, const char *target, const char **path);

/* Whether a signal is waiting. Long work should then fail with EINTR. */
bool aside_is_interrupted(void);

/* Whether a path is, or is under, some run's unfinished work. */
bool aside_is_unfinished(const char *path);

#endif
