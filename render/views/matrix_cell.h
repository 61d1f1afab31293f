/* One cell of a matrix: what it shows, what it says on hover, and the legend that explains it. */
#ifndef VIEWS_MATRIX_CELL_H
#define VIEWS_MATRIX_CELL_H

#include "plot/legend.h"

/* The values at the two ends of the colour scale. */
typedef struct {
    Measure low;
    Measure high;
} Heat;

/* One for each task lane. They are all the same, unless the options say to scale each. */
const Heat *cells_heat(const Canvas *canvas, const Sheet *sheet);

/* What stands in it besides its symbol, or NULL. */
const char *cell_text(const Canvas *canvas, const Cell *cell);

bool cell_has_remark(const Cell *cell);
const char *cell_remark(const Canvas *canvas, const Cell *cell);

void cell_draw(const Canvas *canvas, const Cell *cell, const Lane *task, const Heat *heat,
               Rect rect);

/* Of exactly the statuses that appear. */
Legend cells_legend(const Canvas *canvas, const Sheet *sheet, const Heat *heat);

#endif
