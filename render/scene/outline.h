/* The shape of a glyph, in whole units from its origin, with y downwards. */
#ifndef SCENE_OUTLINE_H
#define SCENE_OUTLINE_H

#include "base/list.h"

#include <cairo.h>

/* The bundled fonts' own grid, so that their outlines and advances are exact. */
enum {
    UNITS_PER_EM = 2048
};

typedef struct {
    int x;
    int y;
} Node;

typedef enum {
    SEGMENT_MOVE,
    SEGMENT_LINE,
    SEGMENT_QUADRATIC,
    SEGMENT_CUBIC,
    SEGMENT_CLOSE,
} SegmentKind;

typedef struct {
    SegmentKind kind;
    Node from;
    Node controls[2]; /* one for a quadratic, two for a cubic */
    Node to;
} Segment;

typedef struct {
    LIST(Segment) segments;
    Node least; /* the corners of a box round it */
    Node most;
} Outline;

typedef struct {
    double x;
    double y;
} Point;

/* `units` is how many make one of the path's own. */
const Outline *outline_from_path(Arena *arena, const cairo_path_t *path, double units);

/* A curve's control points as those of a cubic, for outputs that have no quadratics. */
void segment_cubic_controls(const Segment *segment, Point controls[static 2]);

#endif
