/* The ratings that follow from paired votes. */
#ifndef ANALYSIS_RATINGS_RATING_H
#define ANALYSIS_RATINGS_RATING_H

#include "analysis/scoring/leaderboard_pivot.h"
#include "analysis/scoring/matrix_pivot.h"
#include "base/text.h"
#include "model/votes.h"
#include "stats/interval.h"

typedef struct {
    Measure value;
    Interval interval; /* ties alone give none: they show no scatter */
    size_t votes;      /* that the rating rests on; without one, all that it had */
    Unrated unrated;
} Rating;

/*
 * One for each subject. Only the largest group is rated, since no other is on its scale. NULL if
 * the votes are too lopsided to compute with.
 */
const Rating *votes_rate(Arena *arena, const Pairings *pairs, const Strings *subjects);

/* "only_won". NULL for UNRATED_NOT. */
const char *unrated_id(Unrated unrated);

/* Of the board's entries, in their order. Its report has paired votes. */
const Matrix *head_to_head_build(Arena *arena, const Leaderboard *board,
                                 const Selection *selection);

#endif
