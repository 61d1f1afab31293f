/* Timings over one of their parameters. */
#ifndef ANALYSIS_SCORING_CURVES_H
#define ANALYSIS_SCORING_CURVES_H

#include "analysis/scoring/timing_pivot.h"

typedef struct {
    double x;
    const TimingRow *row;
    const TimingCell *cell;
} CurvePoint;

typedef struct {
    const char *label; /* unique */
    const char *workload;
    const char *series;
    LIST(CurvePoint) points; /* in rising order of x */
} Curve;

typedef struct {
    LIST(Curve) list;
    const char *shared; /* the part of their names that the labels leave out, or NULL */
    Numbers xs;         /* distinct, and in rising order */
    size_t without;     /* rows that lack the parameter */
} Curves;

/* NULL, with a diagnostic, unless some row has the selection's x, and each such has a number. */
const Curves *parameters_to_curves(Arena *arena, const TimingPivot *pivot,
                                   Diagnostics *diagnostics);

#endif
