/* How sure a grid's scores and aggregates are. */
#ifndef MODEL_GRID_INTERVALS_H
#define MODEL_GRID_INTERVALS_H

#include "model/grid.h"

/* The subject's score or number in that row, where it has one. */
DataPoint grid_data_point(const Grid *grid, const Subject *subject, size_t row);

/* Sets each subject's interval and ranks. The grid is scored, and not yet trimmed. */
void grid_add_intervals(Arena *arena, Grid *grid);

#endif
