/*
 * Files and folders as one JSON value: a folder is an object, and a file is its text or its hash.
 * What counts is what git would record, and empty folders too. Times do not.
 */
#ifndef RUN_FILE_STATE_H
#define RUN_FILE_STATE_H

#include "run/observation.h"

typedef struct {
    const json_t *tree;  /* by each path's way from the folder */
    Strings absent;      /* those of the paths that lead nowhere */
    const char *failure; /* NULL, or why the tree is not whole */
} FileState;

/* Relative paths start at the rules' folder. Links are followed only in the paths themselves. */
FileState file_state_read(const ObservationRules *rules, const Strings *paths);

#endif
