/* Where each change of a trend's level came, and whether the code, the machine or its load made it.
 */
#ifndef MODEL_TREND_SHIFTS_H
#define MODEL_TREND_SHIFTS_H

#include "model/trend.h"

/* The trends have been fitted. */
void trends_add_shifts(Arena *arena, const Trends *trends, const Timeline *timeline);

#endif
