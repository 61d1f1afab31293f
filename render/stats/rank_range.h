/* The ranks that intervals allow. */
#ifndef STATS_RANK_RANGE_H
#define STATS_RANK_RANGE_H

#include "base/list.h"
#include "base/measure.h"

/* Zeroed, there is none. */
typedef struct {
    size_t best;  /* 1 plus the number of intervals that are wholly better */
    size_t worst; /* the number that are not wholly worse, its own included */
} RankRange;

/* A value without an interval is a point. One that is absent takes no part. */
typedef struct {
    Measure value;
    Measure low;
    Measure high;
} Contender;

typedef LIST(Contender) Contenders;

/* One for each contender. All are zeroed if none has an interval. */
const RankRange *rank_ranges(Arena *arena, const Contenders *contenders, bool lowest_wins);

#endif
