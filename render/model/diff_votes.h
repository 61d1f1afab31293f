/* Whether ratings or approval rates moved by more than chance, judged from their intervals. */
#ifndef MODEL_DIFF_VOTES_H
#define MODEL_DIFF_VOTES_H

#include "model/diff.h"
#include "model/pooled.h"

typedef struct {
    Delta *delta;
    const Pooled *sides;
} VoteDelta;

typedef LIST(VoteDelta) VoteDeltas;

/* Whether both sides are votes, and the metric is their rating or approval rate. */
bool diff_is_of_votes(const Diff *diff, const Metric *metric);

/* Sets each p-value. First it moves new ratings onto the old scale, and notes that in the diff. */
void diff_test_votes(Arena *arena, Diff *diff, const VoteDeltas *rows);

#endif
