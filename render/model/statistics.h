/* Summaries of samples. */
#ifndef MODEL_STATISTICS_H
#define MODEL_STATISTICS_H

#include "base/list.h"
#include "model/measure.h"

/* With no samples, the median is absent and the range means nothing. */
typedef struct {
    Measure median;
    double low;
    double high;
} Spread;

Spread statistics_spread(Arena *arena, const Numbers *samples);

/* Absent unless both were measured and the quotient is a finite number, 0 or more. */
Measure statistics_ratio(Measure dividend, Measure divisor);

#endif
