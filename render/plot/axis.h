/* The lines and labels that say how a scale runs, and the plot between an x and a y scale. */
#ifndef PLOT_AXIS_H
#define PLOT_AXIS_H

#include "plot/canvas.h"
#include "plot/scale.h"

/* A log scale that holds the extent, with a tick at 1 and as many round ones as have room. */
Scale axis_of_ratios(const Canvas *canvas, const Extent *extent, double left, double right);

/* The lines of an x scale's ticks, through one band. */
void axis_draw_lines(const Canvas *canvas, const Scale *x, Rect band);

double axis_widest_label(const Canvas *canvas, const Scale *scale);

/* Adds a band for the labels of x scales. */
Rect axis_band(Canvas *canvas, BandKind kind);

/* As many as have room. */
void axis_draw_labels(const Canvas *canvas, const Scale *x, Rect band);

/* Under bars whose values stand beside them: an axis only if the theme wants one for every scale.
 */
void axis_draw_if_ticked(Canvas *canvas, const Scale *x);

/* Lines across the plot, and their labels to its left. */
void axis_draw_y(const Canvas *canvas, const Scale *y, double left, double right);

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

/* Its grid, axes and titles, as one band. It leaves `margin` free at the right. */
Plane plane_draw(Canvas *canvas, const AxisPlan *x, const AxisPlan *y, double margin,
                 double least_height);

Point plane_point(const Plane *plane, double x, double y);

#endif
