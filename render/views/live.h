/* What the chart of scores shares with the values that quote it. */
#ifndef VIEWS_LIVE_H
#define VIEWS_LIVE_H

#include "model/grid.h"
#include "views/view.h"

/* Each subject's score, as the options ask for it. NULL, with a diagnostic, if there is none. */
const Grid *live_build(Arena *arena, const ViewInput *input);

#endif
