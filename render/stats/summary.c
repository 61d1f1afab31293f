#include "stats/summary.h"

#include "base/number.h"

#include <math.h>

static int compare_numbers(const double *left, const double *right)
{
    return COMPARE(*left, *right);
}

Summary summary_of(Arena *arena, const Numbers *samples)
{
    Numbers sorted = {0};
    LIST_EACH (sample, *samples) {
        LIST_PUSH(arena, sorted, *sample);
    }
    if (sorted.count == 0) {
        return (Summary){.median = unmeasured()};
    }
    LIST_SORT(sorted, compare_numbers);
    const double below = sorted.items[(sorted.count - 1) / 2];
    const double above = sorted.items[sorted.count / 2];
    const double median = below == above ? below : number_tidy(below / 2 + above / 2);
    return (Summary){measured(median), sorted.items[0], sorted.items[sorted.count - 1]};
}

Measure ratio_of(Measure dividend, Measure divisor)
{
    if (!dividend.present || !divisor.present || dividend.value < 0 || divisor.value <= 0) {
        return unmeasured();
    }
    const double ratio = dividend.value / divisor.value;
    return isfinite(ratio) ? measured(number_tidy(ratio)) : unmeasured();
}
