/* From values to positions across a plot, and the lines and labels that say how. */
#ifndef PLOT_AXIS_H
#define PLOT_AXIS_H

#include "plot/canvas.h"

typedef struct {
    double value;
    const char *label;
} Tick;

typedef struct {
    bool is_log;
    double low; /* at `left` */
    double high;
    double left;
    double right;
    Measure zero_x; /* on a log axis, where zeros stand apart */
    LIST(Tick) ticks;
} Axis;

/* The values that a plot has to hold. A zeroed Extent holds none. */
typedef struct {
    double low; /* these two include 0 */
    double high;
    Measure least_positive;
    bool has_zero; /* or less */
} Extent;

void extent_add(Extent *extent, double value);

/* Whether a linear axis would flatten the small values. */
bool extent_needs_log(const Extent *extent);

/* With round ticks, whose labels stay within about `left` and `right`. */
Axis axis_new(const Canvas *canvas, const Extent *extent, const Quantity *quantity, bool is_log,
              double left, double right);

/* A log axis that holds the extent, with a tick at 1 and as many round ones as have room. */
Axis axis_of_ratios(const Canvas *canvas, const Extent *extent, double left, double right);

double axis_position(const Axis *axis, double value);

/* The ticks' lines, through one band. */
void axis_draw_lines(const Canvas *canvas, const Axis *axis, Rect band);

/* Adds a band with as many labels as have room. */
void axis_draw_labels(Canvas *canvas, const Axis *axis, BandKind kind);

/* A bar from zero, in a slot whose `x` and `width` do not matter. Zero itself is a solid tick. */
void axis_draw_bar(const Canvas *canvas, const Axis *axis, Rect slot, double value, Colour colour);

/* A line from `low` to `high`, with a short stop at each end. */
void axis_draw_range(const Canvas *canvas, const Axis *axis, double middle, double low, double high,
                     Colour colour);

#endif
