/* Which branch of a history is followed. */
#ifndef ANALYSIS_HISTORY_BRANCHES_H
#define ANALYSIS_HISTORY_BRANCHES_H

#include "model/dataset.h"
#include "model/selection.h"

/* The names that a main line may have, the likeliest first. Ends with NULL. */
extern const char *const main_lines[];

typedef struct {
    Runs runs;        /* those of the branch, and those that state none */
    const char *name; /* NULL if no branch stands out, and so all runs are kept */
    Strings others;   /* the branches that are left out */
    bool is_found;    /* false if one is asked for that no run has */
} Branch;

/*
 * The one that is asked for, else the target, else the main line. What was accepted on the period's
 * own branch counts too.
 */
Branch branch_choose(Arena *arena, const Reports *reports, const Period *period);

bool branch_holds(const Branch *branch, const Run *run);

#endif
