/* The shapes that stand for numbers, along an x scale. Each goes in a slot of a row. */
#ifndef PLOT_MARKS_H
#define PLOT_MARKS_H

#include "plot/canvas.h"
#include "plot/scale.h"

/* All of the scale, at that height, in the middle of a band. */
Rect marks_slot(const Scale *x, Rect band, double height);

/* From zero. Zero itself is a solid tick. */
void marks_draw_bar(const Canvas *canvas, const Scale *x, Rect slot, double value, Colour colour);

/* A line from `low` to `high`, with a short stop at each end. */
void marks_draw_range(const Canvas *canvas, const Scale *x, Rect slot, double low, double high,
                      Colour colour);

/* The same, on a scale that need not hold it: an end beyond the scale is an arrow. */
void marks_draw_interval(const Canvas *canvas, const Scale *x, Rect slot, double low, double high,
                         Colour colour);

/* A circle, square, triangle or diamond, in turn, so that series differ in more than colour. */
void marks_draw_symbol(const Canvas *canvas, Point centre, size_t series, Colour colour);

void marks_draw_dot(const Canvas *canvas, const Scale *x, Rect slot, double value, Colour colour);

/* An empty outline where a bar would be, which says why if there is room. */
void marks_draw_vacancy(const Canvas *canvas, Rect slot, const char *words);

#endif
