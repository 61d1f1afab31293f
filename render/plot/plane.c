#include "plot/plane.h"

#include "plot/axis.h"

#include <math.h>

/* The plot's height as a share of the chart's width, and at most in gaps. */
static const double shape = 0.5;
static const double tallest = 36;

static Scale fit(const Canvas *canvas, const AxisPlan *plan, double start, double end, double gap)
{
    Scale scale = {plan->kind, start, .end = end};
    scale_fit(canvas->arena, &scale, &plan->extent, gap);
    const bool starts_at_zero = plan->kind == SCALE_LOG && plan->extent.has_zero;
    if (plan->ticks.count > 1U + starts_at_zero) {
        LIST_CLEAR(scale.ticks);
        for (const double *value = plan->ticks.items + starts_at_zero;
             value < plan->ticks.items + plan->ticks.count; value++) {
            LIST_PUSH(canvas->arena, scale.ticks,
                      (Tick){*value, scale_label(canvas->arena, *value)});
        }
        scale.low = plan->ticks.items[starts_at_zero];
        scale.high = plan->ticks.items[plan->ticks.count - 1];
    }
    return scale;
}

Plane plane_draw(Canvas *canvas, const AxisPlan *x, const AxisPlan *y, double margin,
                 double least_height)
{
    const double gap = canvas->lengths->gap;
    const double line = style_leading(canvas->styles.detail);
    const double height =
        ceil(fmax(fmin(canvas_room(canvas) * shape, tallest * gap), least_height));
    const Rect band = canvas_band(canvas, BAND_ROW, height + 3 * line + 2 * gap);
    const double top = band.y + line + gap;
    Plane plane = {.y = fit(canvas, y, top + height, top, gap * 2 / 3)};
    const double left = band.x + ceil(axis_widest_label(canvas, &plane.y)) + gap / 2;
    plane.x = fit(canvas, x, left, canvas->right - margin, gap);
    const double right =
        canvas->right - fmax(margin, ceil(axis_widest_label(canvas, &plane.x)) / 2);
    /* Points stand a little clear of the y axis, and of its labels. */
    plane.x = fit(canvas, x, left + gap / 2, right, gap);
    plane.area = (Rect){left, top, right - left, height};

    axis_draw_lines(canvas, &plane.x, plane.area);
    if (plane.x.zero.present) {
        canvas_rule_down(canvas, plane.x.zero.value, top, top + height, canvas->colours->grid);
    }
    axis_draw_y(canvas, &plane.y, left, right);
    axis_draw_labels(canvas, &plane.x, (Rect){.y = top + height, .height = line + gap * 3 / 4});
    const Style style = canvas->styles.annotation;
    canvas_name(canvas, y->title, style, band.width, ALIGN_LEFT,
                (Point){band.x, band.y + line / 2});
    canvas_name(canvas, x->title, style, plane.area.width, ALIGN_CENTRE,
                (Point){rect_centre(plane.area).x, top + height + line * 3 / 2 + gap * 3 / 4});
    return plane;
}

Point plane_point(const Plane *plane, double x, double y)
{
    return (Point){scale_position(&plane->x, x), scale_position(&plane->y, y)};
}
