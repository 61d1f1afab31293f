/* Timings over a parameter: a line for each workload and series, labelled at its end. */
#ifndef VIEWS_PERF_PERF_CURVES_H
#define VIEWS_PERF_PERF_CURVES_H

#include "analysis/scoring/timing_pivot.h"
#include "views/view.h"

/* False, with a diagnostic, if the selection's x makes no curves. */
bool perf_draw_curves(Canvas *canvas, const TimingPivot *pivot, AxisKind kind);

#endif
