/* What a timetable's ratios refer to: the baseline that was asked for, or the reports' own. */
#ifndef MODEL_BASELINE_H
#define MODEL_BASELINE_H

#include "model/timetable.h"

/* Sets the table's baseline and ratios, or leaves it without a baseline if none has that name. */
void baseline_apply(Timetable *table);

#endif
