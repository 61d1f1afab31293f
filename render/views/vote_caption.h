/* What figures of votes say about their method, and about the subjects that it cannot rate. */
#ifndef VIEWS_VOTE_CAPTION_H
#define VIEWS_VOTE_CAPTION_H

#include "views/caption.h"

/* Does nothing unless the board is of one set of votes. */
void caption_add_votes(const TextContext *context, Caption *caption, const Leaderboard *board);

Caption caption_head_to_head(const TextContext *context, const Matrix *matrix);

/* In place of a value: "not run", or "only won". */
const char *format_absence(const TextContext *context, const Run *run);

/* "7 wins, 6 losses, 1 tie" */
const char *format_pair_votes(const TextContext *context, const PairVotes *pair);

#endif
