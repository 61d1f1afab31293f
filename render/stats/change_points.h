/* The steps and the drifts of one series. docs/history.md states the method. */
#ifndef STATS_CHANGE_POINTS_H
#define STATS_CHANGE_POINTS_H

#include "base/list.h"

/* Machines wander too, so a drift must be this many times the least step. */
#define LEAST_DRIFT_FACTOR 2

/* The level is `before` up to the value before `start`, and `after` from `end` on. */
typedef struct {
    size_t start; /* above 0 */
    size_t end;   /* the same, for a step */
    double before;
    double after;
} ChangePoint;

typedef struct {
    LIST(ChangePoint) changes; /* in order */
    Numbers levels;            /* one for each value */
} LevelFit;

/* There is at least one value. No change is smaller than `least`, which is above 0. */
LevelFit change_points_find(Arena *arena, const Numbers *values, double least, bool is_exact);

/* The standard deviation of the values from `start` on round their levels, with outliers capped. */
double change_points_deviation(const LevelFit *fit, const Numbers *values, size_t start);

/* Takes out one change, and fits the levels to the values again. */
void change_points_remove(LevelFit *fit, const Numbers *values, size_t index);

#endif
