#include "stats/summary.h"

#include "base/number.h"

#include <math.h>

Summary summary_of(Arena *arena, const Numbers *samples)
{
    if (samples->count == 1) {
        return (Summary){measured(*samples->items), *samples->items, *samples->items};
    }
    if (samples->count == 0) {
        return (Summary){.median = unmeasured()};
    }
    const Numbers sorted = numbers_sorted(arena, *samples);
    const double below = sorted.items[(sorted.count - 1) / 2];
    const double above = sorted.items[sorted.count / 2];
    const double median = below == above ? below : number_tidy(below / 2 + above / 2);
    return (Summary){measured(median), sorted.items[0], LIST_LAST(sorted)};
}

Measure ratio_of(Measure dividend, Measure divisor)
{
    if (!dividend.present || !divisor.present || dividend.value < 0 || divisor.value <= 0) {
        return unmeasured();
    }
    const double ratio = dividend.value / divisor.value;
    return isfinite(ratio) ? measured(number_tidy(ratio)) : unmeasured();
}

Measure aggregate_of(Arena *arena, Aggregate aggregate, const Numbers *samples)
{
    if (aggregate == AGGREGATE_MEDIAN || samples->count == 0) {
        return summary_of(arena, samples).median;
    }
    double sum = 0;
    LIST_EACH (sample, *samples) {
        if (aggregate == AGGREGATE_GEOMEAN && *sample <= 0) {
            return unmeasured();
        }
        sum += aggregate == AGGREGATE_GEOMEAN ? log(*sample) : *sample;
    }
    const double mean = sum / (double)samples->count;
    const double value = aggregate == AGGREGATE_SUM    ? sum
                         : aggregate == AGGREGATE_MEAN ? mean
                                                       : exp(mean);
    return isfinite(value) ? measured(number_tidy(value)) : unmeasured();
}

MeanRanks mean_ranks_new(Arena *arena, size_t count)
{
    return (MeanRanks){arena, count, ARENA_ARRAY(arena, double, count),
                       ARENA_ARRAY(arena, size_t, count)};
}

static int compare_measures(const Measure *const *left, const Measure *const *right)
{
    return COMPARE((*left)->value, (*right)->value);
}

void mean_ranks_add(MeanRanks *ranks, const Measure *values, bool lowest_wins)
{
    LIST(const Measure *) sorted = {0};
    for (const Measure *value = values; value < values + ranks->count; value++) {
        if (value->present) {
            LIST_PUSH(ranks->arena, sorted, value);
        }
    }
    LIST_SORT(sorted, compare_measures);
    for (size_t first = 0, end = 0; sorted.count > 1 && first < sorted.count; first = end) {
        while (end < sorted.count && sorted.items[end]->value == sorted.items[first]->value) {
            end++;
        }
        const double below = (double)(first + end - 1) / 2 / (double)(sorted.count - 1);
        for (size_t i = first; i < end; i++) {
            ranks->shares[sorted.items[i] - values] += lowest_wins ? 1 - below : below;
            ranks->contests[sorted.items[i] - values]++;
        }
    }
}

Measure mean_ranks_share(const MeanRanks *ranks, size_t competitor)
{
    return ratio_of(measured(ranks->shares[competitor]),
                    measured((double)ranks->contests[competitor]));
}
