/* A number that may never have been measured. A zeroed Measure is absent, not 0. */
#ifndef BASE_MEASURE_H
#define BASE_MEASURE_H

#include <stdbool.h>

typedef struct {
    bool present;
    double value;
} Measure;

static inline Measure measured(double value)
{
    return (Measure){true, value};
}

static inline Measure unmeasured(void)
{
    return (Measure){false, 0};
}

/* Orders the highest first, and the absent after all that are present. */
static inline int measure_compare(Measure left, Measure right)
{
    if (!left.present || !right.present) {
        return right.present - left.present;
    }
    return (left.value < right.value) - (left.value > right.value);
}

#endif
