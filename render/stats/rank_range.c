#include "stats/rank_range.h"

/* An interval, turned so that higher is better. */
typedef struct {
    double worst;
    double best;
} Ends;

static Ends ends_of(const Contender *contender, bool lowest_wins)
{
    const double low = (contender->low.present ? contender->low : contender->value).value;
    const double high = (contender->high.present ? contender->high : contender->value).value;
    return lowest_wins ? (Ends){-high, -low} : (Ends){low, high};
}

static size_t count_above(const Numbers *sorted, double bound, bool or_equal)
{
    size_t first = 0;
    for (size_t end = sorted->count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (sorted->items[middle] > bound || (or_equal && sorted->items[middle] == bound)) {
            end = middle;
        } else {
            first = middle + 1;
        }
    }
    return sorted->count - first;
}

const RankRange *rank_ranges(Arena *arena, const Contenders *contenders, bool lowest_wins)
{
    Numbers worst_ends = {0};
    Numbers best_ends = {0};
    bool has_intervals = false;
    LIST_EACH (contender, *contenders) {
        if (contender->value.present) {
            const Ends ends = ends_of(contender, lowest_wins);
            LIST_PUSH(arena, worst_ends, ends.worst);
            LIST_PUSH(arena, best_ends, ends.best);
            has_intervals |= contender->low.present;
        }
    }
    numbers_sort(&worst_ends);
    numbers_sort(&best_ends);
    RankRange *ranges = ARENA_ARRAY(arena, RankRange, contenders->count);
    for (size_t i = 0; has_intervals && i < contenders->count; i++) {
        if (contenders->items[i].value.present) {
            const Ends own = ends_of(&contenders->items[i], lowest_wins);
            ranges[i] = (RankRange){1 + count_above(&worst_ends, own.best, false),
                                    count_above(&best_ends, own.worst, true)};
        }
    }
    return ranges;
}
