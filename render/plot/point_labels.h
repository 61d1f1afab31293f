/* Finds places for the labels of points, where they cover no point, no line and no other label. */
#ifndef PLOT_POINT_LABELS_H
#define PLOT_POINT_LABELS_H

#include "plot/canvas.h"

typedef struct {
    const char *text; /* NULL for a point that is only in the way */
    Style style;
    Point point;
    Rect box; /* set by point_labels_place; of no width if there was no room */
} PointLabel;

typedef LIST(PointLabel) PointLabels;

/* In their order, within `area`, and clear of `line`. Returns how many found no room. */
size_t point_labels_place(const Canvas *canvas, PointLabels *labels, Rect area, Path line);

/* With a leader line to each that stands apart from its point. */
void point_labels_draw(const Canvas *canvas, const PointLabels *labels);

#endif
