#include "stats/false_discovery.h"

#include <math.h>

static int compare_p_values(double *const *left, double *const *right)
{
    return COMPARE(**left, **right);
}

void false_discovery_adjust(Numbers *p_values)
{
    g_autoptr(Arena) scratch = arena_new();
    LIST(double *) sorted = {0};
    LIST_EACH (p, *p_values) {
        LIST_PUSH(scratch, sorted, p);
    }
    LIST_SORT(sorted, compare_p_values);
    double least = 1;
    for (size_t rank = sorted.count; rank > 0; rank--) {
        double *p = sorted.items[rank - 1];
        least = fmin(least, *p * (double)sorted.count / (double)rank);
        *p = least;
    }
}
