/* One cell of a matrix: what it shows, what it says on hover, and the legend that explains it. */
#ifndef VIEWS_MATRIX_MATRIX_CELL_H
#define VIEWS_MATRIX_MATRIX_CELL_H

#include "plot/frame.h"
#include "views/caption.h"

/* The values at the two ends of the colour scale. */
typedef struct {
    Measure low;
    Measure high;
    bool is_partial;      /* other tasks have scales of their own */
    const Metric *metric; /* as its cells have it */
} Heat;

/* One for each task header. Those of one metric share theirs, unless each is to be scaled. */
const Heat *const *cells_heat(Arena *arena, const Matrix *matrix, bool scale_each);

/* What stands in it besides its symbol, or NULL. */
const char *cell_text(const Canvas *canvas, const MatrixCell *cell);

bool cell_has_remark(const MatrixCell *cell);
const char *cell_remark(const Canvas *canvas, const MatrixCell *cell);

void cell_draw(const Canvas *canvas, const MatrixCell *cell, const MatrixHeader *task,
               const Heat *heat, Rect rect);

/* Of exactly the statuses that appear. */
Legend cells_legend(const Canvas *canvas, const Matrix *matrix, const Heat *heat);

#endif
