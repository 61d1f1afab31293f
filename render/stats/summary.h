/* Summaries of samples. */
#ifndef STATS_SUMMARY_H
#define STATS_SUMMARY_H

#include "base/list.h"
#include "base/measure.h"

/* With no samples, the median is absent and the range means nothing. */
typedef struct {
    Measure median;
    double low;
    double high;
} Summary;

Summary summary_of(Arena *arena, const Numbers *samples);

/* Absent unless both were measured and the quotient is a finite number, 0 or more. */
Measure ratio_of(Measure dividend, Measure divisor);

#endif
