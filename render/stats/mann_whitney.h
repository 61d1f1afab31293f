/* The Mann-Whitney U test: could two sets of samples have come from one distribution? */
#ifndef STATS_MANN_WHITNEY_H
#define STATS_MANN_WHITNEY_H

#include "base/list.h"

#define SIGNIFICANCE_LEVEL 0.05

/* Whether samples this few could differ significantly at all. Four a side can; three cannot. */
bool mann_whitney_can_tell(size_t left_count, size_t right_count);

/*
 * The two-sided p-value. It is exact up to 50 samples a side, or 25 if any are tied; beyond that
 * it is the normal approximation, corrected for ties and continuity. Neither side may be empty.
 */
double mann_whitney_p(const Numbers *left, const Numbers *right);

#endif
