/* Cuts a series into level segments, at the least total of loss and penalties. */
#ifndef STATS_PARTITION_H
#define STATS_PARTITION_H

#include "base/list.h"

enum {
    SHORTEST_SEGMENT = 5,
    SHORTEST_END_SEGMENT = 3, /* a new level should show soon */
    LOSS_REACH = 96,
    LOSS_BINS = 2 * LOSS_REACH + 1,
};

/* What a residual costs. Bin LOSS_REACH is that of 0, and the outermost take all beyond them. */
typedef struct {
    double bin_width;
    double costs[LOSS_BINS];
} Loss;

typedef struct {
    size_t start;
    size_t end; /* one past its last value */
    double level;
} LevelSegment;

typedef LIST(LevelSegment) LevelSegments;

/* From the segment before it, which there must be. */
static inline double rise_into(const LevelSegment *segment)
{
    return segment->level - segment[-1].level;
}

size_t loss_bin(const Loss *loss, double residual);

/*
 * Optimal over a grid of levels, so that any loss will do, and time grows only linearly with the
 * number of values. There are at least SHORTEST_END_SEGMENT of those.
 */
LevelSegments partition_find(Arena *arena, const Numbers *values, const Loss *loss, double penalty);

#endif
