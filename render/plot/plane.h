/* A plot with an x and a y scale: its grid, its axes and their titles, as one band. */
#ifndef PLOT_PLANE_H
#define PLOT_PLANE_H

#include "plot/canvas.h"
#include "plot/scale.h"

/* What one axis is to show. */
typedef struct {
    ScaleKind kind;
    Extent extent;
    const char *title;
    Numbers ticks; /* in rising order, in place of round ones; may be empty */
} AxisPlan;

typedef struct {
    Scale x;
    Scale y;
    Rect area;
} Plane;

/* It leaves `margin` free at the right, and is at least `least_height` tall. */
Plane plane_draw(Canvas *canvas, const AxisPlan *x, const AxisPlan *y, double margin,
                 double least_height);

Point plane_point(const Plane *plane, double x, double y);

#endif
