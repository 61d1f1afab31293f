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

/* As llround, which is a call into libm that pictures would make millions of times. */
static inline long long number_round(double value)
{
    const long long whole = (long long)value;
    const double rest = value - (double)whole;
    return whole + (rest >= 0.5) - (rest <= -0.5);
}

#endif
