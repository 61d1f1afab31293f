/* What the ratios of timings refer to: the baseline that was asked for, or the reports' own. */
#ifndef MODEL_BASELINE_H
#define MODEL_BASELINE_H

#include "model/timing_pivot.h"

/* Sets the pivot's baseline and ratios. False, with a diagnostic, if nothing has that name. */
bool baseline_apply(Arena *arena, TimingPivot *pivot, Diagnostics *diagnostics);

#endif
