/* How unusual a new value is, beside a series' past scatter round its levels. */
#ifndef STATS_SURPRISE_H
#define STATS_SURPRISE_H

#include "base/measure.h"
#include "stats/change_points.h"

/*
 * The two-sided p-value of a new value that lies `shift` from the last level. `fit` has a level for
 * each of the past values, of which there are at least 2. `usual` is the deviation of series like
 * it.
 */
double surprise_p(const Numbers *past, const LevelFit *fit, double shift, Measure usual);

#endif
