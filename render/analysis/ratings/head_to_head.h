/* Paired votes as a matrix: the share of them that each row's subject won against each column's. */
#ifndef ANALYSIS_RATINGS_HEAD_TO_HEAD_H
#define ANALYSIS_RATINGS_HEAD_TO_HEAD_H

#include "analysis/scoring/leaderboard_pivot.h"
#include "analysis/scoring/matrix_pivot.h"

/* Of the board's entries, in their order. Its report has paired votes. */
const Matrix *head_to_head_build(Arena *arena, const Leaderboard *board,
                                 const Selection *selection);

#endif
