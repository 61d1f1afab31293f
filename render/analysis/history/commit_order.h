/* Which runs are of one commit, and in what order the commits came. */
#ifndef ANALYSIS_HISTORY_COMMIT_ORDER_H
#define ANALYSIS_HISTORY_COMMIT_ORDER_H

#include "model/dataset.h"

/* A commit, with all its repeats. Where runs state none, a date or a file stands in. */
typedef struct {
    const char *name; /* never NULL */
    const char *time; /* may be NULL */
    Runs runs;
    CommitDetails details;
} Commit;

typedef LIST(Commit) Commits;

/*
 * By version, else by ancestry, else by date. One without a date stays after the one before it, and
 * files whose names differ only in their numbers count as given in that order. It is an error if
 * nothing tells the order.
 */
Commits commits_in_order(Arena *arena, Runs runs, Diagnostics *diagnostics);

/* Of two in one list: whether no other commit is known to lie between them. */
bool commit_follows(const Commit *later, const Commit *earlier);

bool commit_is_hash(const char *name);

/* Either name may be NULL, or a shortened hash. */
bool commit_is_same(const char *left, const char *right);

/* The start of a hash; any other name whole. */
const char *commit_short_name(Arena *arena, const char *name);

#endif
