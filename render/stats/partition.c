#include "stats/partition.h"

#include "stats/robust.h"

#include <math.h>

enum {
    MOST_LEVELS = 200,
    BINS_BETWEEN_LEVELS = 2
};

/* The best way to explain the values up to some point, and the last segment of that. */
typedef struct {
    double cost;
    size_t start;
    double level;
} Prefix;

size_t loss_bin(const Loss *loss, double residual)
{
    const double bin = residual / loss->bin_width + LOSS_REACH + 0.5;
    return (size_t)CLAMP(bin, 0, LOSS_BINS - 1);
}

/* A level lies among its values, so only the points of the grid that are near one are tried. */
static Numbers choose_levels(Arena *arena, const Numbers *values, double spacing)
{
    const Numbers sorted = numbers_sorted(arena, *values);

    Numbers levels = numbers_new(arena, values->count);
    do {
        levels.count = 0;
        LIST_EACH (value, sorted) {
            const double level = round(*value / spacing) * spacing;
            if (levels.count == 0 || level > LIST_LAST(levels)) {
                levels.items[levels.count++] = level;
            }
        }
        spacing *= 2;
    } while (levels.count > MOST_LEVELS);
    return levels;
}

static LevelSegments trace_back(Arena *arena, const Prefix *best, size_t count)
{
    size_t segment_count = 0;
    for (size_t end = count; end > 0; end = best[end].start) {
        segment_count++;
    }
    LevelSegments segments = {ARENA_ARRAY(arena, LevelSegment, segment_count), segment_count,
                              segment_count};
    for (size_t end = count; end > 0; end = best[end].start) {
        segments.items[--segment_count] = (LevelSegment){best[end].start, end, best[end].level};
    }
    return segments;
}

/* One of the levels that are tried. */
typedef struct {
    double level;
    double totals[SHORTEST_SEGMENT + 1]; /* of its losses up to each of the latest ends: a ring */
    double opening; /* the least cost of all before a segment at this level, less its total there */
    size_t start;   /* of that segment */
} TriedLevel;

static double *total_at(TriedLevel *candidate, size_t end)
{
    return &candidate->totals[end % G_N_ELEMENTS(candidate->totals)];
}

static void offer_start(TriedLevel *candidate, const Prefix *best, size_t start, double penalty)
{
    const double opening = best[start].cost + penalty - *total_at(candidate, start);
    if (opening < candidate->opening) {
        candidate->opening = opening;
        candidate->start = start;
    }
}

LevelSegments partition_find(Arena *arena, const Numbers *values, const Loss *loss, double penalty)
{
    g_autoptr(Arena) scratch = arena_new();
    const size_t count = values->count;
    const Numbers levels = choose_levels(scratch, values, BINS_BETWEEN_LEVELS * loss->bin_width);
    TriedLevel *candidates = ARENA_ARRAY(scratch, TriedLevel, levels.count);
    for (size_t i = 0; i < levels.count; i++) {
        candidates[i].level = levels.items[i];
    }

    Prefix *best = ARENA_ARRAY(scratch, Prefix, count + 1);
    for (size_t end = 1; end <= count; end++) {
        const size_t shortest = end == count ? SHORTEST_END_SEGMENT : SHORTEST_SEGMENT;
        best[end].cost = INFINITY;
        for (TriedLevel *each = candidates; each < candidates + levels.count; each++) {
            const double total = *total_at(each, end - 1) +
                                 loss->costs[loss_bin(loss, values->items[end - 1] - each->level)];
            *total_at(each, end) = total;
            for (size_t length = SHORTEST_SEGMENT; length >= shortest; length--) {
                if (end >= length + SHORTEST_END_SEGMENT) {
                    offer_start(each, best, end - length, penalty);
                }
            }
            if (each->opening + total < best[end].cost) {
                best[end] = (Prefix){each->opening + total, each->start, each->level};
            }
        }
    }
    return trace_back(arena, best, count);
}
