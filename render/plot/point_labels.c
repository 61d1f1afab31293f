#include "plot/point_labels.h"

#include <math.h>

enum {
    RINGS = 9, /* of places round a point, each further out */
};

/* The sides that a label may stand on, the most natural first. */
static const Point directions[] = {{1, 0},   {-1, 0}, {0, -1}, {0, 1},
                                   {-1, -1}, {1, 1},  {1, -1}, {-1, 1}};

static Rect grown(Rect rect, double by)
{
    return (Rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

static Point nearest_in(Rect rect, Point point)
{
    return (Point){CLAMP(point.x, rect.x, rect.x + rect.width),
                   CLAMP(point.y, rect.y, rect.y + rect.height)};
}

static double distance_to(Rect rect, Point point)
{
    const Point nearest = nearest_in(rect, point);
    return hypot(nearest.x - point.x, nearest.y - point.y);
}

static bool rects_meet(Rect a, Rect b)
{
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height &&
           b.y < a.y + a.height;
}

/* Liang and Barsky's clipping: whether any of the segment is left. */
static bool segment_meets(Point from, Point to, Rect rect)
{
    const double steps[] = {from.x - to.x, to.x - from.x, from.y - to.y, to.y - from.y};
    const double rooms[] = {from.x - rect.x, rect.x + rect.width - from.x, from.y - rect.y,
                            rect.y + rect.height - from.y};
    double enters = 0;
    double leaves = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (steps[i] == 0 && rooms[i] < 0) {
            return false;
        }
        enters = steps[i] < 0 ? fmax(enters, rooms[i] / steps[i]) : enters;
        leaves = steps[i] > 0 ? fmin(leaves, rooms[i] / steps[i]) : leaves;
    }
    return enters <= leaves;
}

typedef struct {
    const PointLabels *labels;
    Rect area;
    Path line;
    double reach; /* from a point to a label that needs no leader */
    double radius;
} LabelSearch;

static bool has_leader(const PointLabel *label, double reach)
{
    return distance_to(label->box, label->point) > reach + 1;
}

static bool is_clear(const LabelSearch *search, const PointLabel *label)
{
    const Rect box = label->box;
    const Point end = nearest_in(box, label->point);
    const Point corners[] = {{box.x, box.y}, {box.x + box.width, box.y + box.height}};
    bool clear =
        distance_to(search->area, corners[0]) == 0 && distance_to(search->area, corners[1]) == 0;
    for (size_t i = 1; clear && i < search->line.count; i++) {
        clear = !segment_meets(search->line.points[i - 1], search->line.points[i], grown(box, 1));
    }
    /* Without a leader, it must not be taken for another point's. */
    const double margin =
        has_leader(label, search->reach) ? search->radius + 1 : search->reach + search->radius / 2;
    for (const PointLabel *other = search->labels->items;
         clear && other < search->labels->items + search->labels->count; other++) {
        if (other != label) {
            const bool is_placed = other->box.width > 0;
            clear = distance_to(box, other->point) > margin &&
                    !(is_placed &&
                      (rects_meet(grown(box, 1), other->box) ||
                       segment_meets(label->point, end, other->box) ||
                       segment_meets(other->point, nearest_in(other->box, other->point), box)));
        }
    }
    return clear;
}

static bool place(const LabelSearch *search, PointLabel *label, Point size)
{
    for (int ring = 0; ring < RINGS; ring++) {
        for (const Point *side = directions; side < directions + G_N_ELEMENTS(directions); side++) {
            const double reach = (search->reach + ring * size.y * 3 / 4) / hypot(side->x, side->y);
            label->box = (Rect){label->point.x + side->x * reach + (side->x - 1) * size.x / 2,
                                label->point.y + side->y * reach + (side->y - 1) * size.y / 2,
                                size.x, size.y};
            if (is_clear(search, label)) {
                return true;
            }
        }
    }
    label->box = (Rect){0};
    return false;
}

static double reach_of(const Canvas *canvas)
{
    return canvas->lengths->dot_radius + canvas->lengths->gap / 4;
}

size_t point_labels_place(const Canvas *canvas, PointLabels *labels, Rect area, Path line)
{
    const LabelSearch search = {labels, area, line, reach_of(canvas), canvas->lengths->dot_radius};
    LIST_EACH (label, *labels) {
        label->box = (Rect){0};
    }
    size_t failures = 0;
    LIST_EACH (label, *labels) {
        if (label->text) {
            const Point size = {fmax(canvas_measure(canvas, label->text, label->style), 1),
                                ceil(label->style.font.size * 1.25)};
            failures += !place(&search, label, size);
        }
    }
    return failures;
}

void point_labels_draw(const Canvas *canvas, const PointLabels *labels)
{
    LIST_EACH (label, *labels) {
        if (label->box.width > 0 && has_leader(label, reach_of(canvas))) {
            const Point to = nearest_in(grown(label->box, 1), label->point);
            const double share =
                (canvas->lengths->dot_radius + 1) / distance_to(grown(label->box, 1), label->point);
            const Point from = {label->point.x + (to.x - label->point.x) * share,
                                label->point.y + (to.y - label->point.y) * share};
            scene_path(canvas->scene, PATH(canvas->lengths->hairline * 3 / 4, from, to),
                       canvas->colours->outline);
        }
        if (label->box.width > 0) {
            canvas_text(canvas, label->text, label->style, ALIGN_CENTRE, rect_centre(label->box));
        }
    }
}
