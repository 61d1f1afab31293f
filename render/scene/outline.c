#include "scene/outline.h"

#include <math.h>

/* In units. It covers cairo's fixed-point rounding. */
static const double tolerance = 0.25;

static Point scaled(const cairo_path_data_t *data, double units)
{
    return (Point){data->point.x * units, data->point.y * units};
}

static Node snapped(Point point)
{
    return (Node){(int)lround(point.x), (int)lround(point.y)};
}

/* Where a quadratic's control point would be, judging by one end of its cubic form. */
static Point quadratic_control(Point end, Point control)
{
    return (Point){(3 * control.x - end.x) / 2, (3 * control.y - end.y) / 2};
}

/* cairo turns TrueType's quadratics into cubics. Turned back, they take a third less room. */
static Segment curve(Point from, Point first, Point second, Point to)
{
    const Point near = quadratic_control(from, first);
    const Point far = quadratic_control(to, second);
    if (fabs(near.x - far.x) < tolerance && fabs(near.y - far.y) < tolerance) {
        return (Segment){SEGMENT_QUADRATIC, snapped(from), {snapped(near)}, snapped(to)};
    }
    return (Segment){SEGMENT_CUBIC, snapped(from), {snapped(first), snapped(second)}, snapped(to)};
}

static void measure(Outline *outline)
{
    outline->least = outline->most = outline->segments.items[0].to;
    LIST_EACH (segment, outline->segments) {
        const Node to = segment->to;
        outline->least = (Node){MIN(outline->least.x, to.x), MIN(outline->least.y, to.y)};
        outline->most = (Node){MAX(outline->most.x, to.x), MAX(outline->most.y, to.y)};
    }
}

const Outline *outline_from_path(Arena *arena, const cairo_path_t *path, double units)
{
    Outline *outline = ARENA_NEW(arena, Outline);
    Point at = {0, 0};
    Point start = at;
    for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
        const cairo_path_data_t *data = &path->data[i];
        const cairo_path_data_type_t type = data->header.type;
        const Point to =
            type == CAIRO_PATH_CLOSE_PATH ? start : scaled(&data[data->header.length - 1], units);
        Segment segment = {.kind = SEGMENT_LINE, .from = snapped(at), .to = snapped(to)};
        if (type == CAIRO_PATH_CURVE_TO) {
            segment = curve(at, scaled(&data[1], units), scaled(&data[2], units), to);
        } else if (type == CAIRO_PATH_CLOSE_PATH) {
            segment.kind = SEGMENT_CLOSE;
        } else if (type == CAIRO_PATH_MOVE_TO) {
            /* cairo follows each close with a move, which may lead nowhere. */
            const int next = i + data->header.length;
            if (next == path->num_data || path->data[next].header.type == CAIRO_PATH_MOVE_TO) {
                continue;
            }
            segment.kind = SEGMENT_MOVE;
            start = to;
        }
        LIST_PUSH(arena, outline->segments, segment);
        at = to;
    }
    if (outline->segments.count > 0) {
        measure(outline);
    }
    return outline;
}

static Point towards(Node end, Node control)
{
    return (Point){end.x + (control.x - end.x) * 2 / 3.0, end.y + (control.y - end.y) * 2 / 3.0};
}

void segment_cubic_controls(const Segment *segment, Point controls[static 2])
{
    const Node *given = segment->controls;
    if (segment->kind == SEGMENT_QUADRATIC) {
        controls[0] = towards(segment->from, given[0]);
        controls[1] = towards(segment->to, given[0]);
    } else {
        controls[0] = (Point){given[0].x, given[0].y};
        controls[1] = (Point){given[1].x, given[1].y};
    }
}
