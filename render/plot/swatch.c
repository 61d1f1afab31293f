/* How a status looks. */
#include "plot/marks.h"

#include <math.h>

/* Symbols are drawn, not typeset, in a square from -1 to 1. */
typedef struct {
    struct {
        Point points[3];
        size_t count;
    } strokes[2];
    bool ring;
} Symbol;

// clang-format off
#define LINE(x1, y1, x2, y2) {{{x1, y1}, {x2, y2}}, .count = 2}
static const Symbol symbols[STATUS_COUNT] = {
    [STATUS_PASS]           = {.strokes = {{{{-1, 0.1}, {-0.35, 0.75}, {1, -0.7}}, .count = 3}}},
    [STATUS_PARTIAL]        = {.strokes = {LINE(-0.9, -0.4, 0.9, -0.4), LINE(-0.9, 0.4, 0, 0.4)}},
    [STATUS_FAIL]           = {.strokes = {LINE(-0.75, -0.75, 0.75, 0.75), LINE(-0.75, 0.75, 0.75, -0.75)}},
    [STATUS_TIMEOUT]        = {.strokes = {{{{0, -0.65}, {0, 0.05}, {0.5, 0.35}}, .count = 3}}, .ring = true},
    [STATUS_ERROR]          = {.strokes = {LINE(0, -1, 0, 0.2), LINE(0, 0.95, 0, 1)}},
    [STATUS_UNSUPPORTED]    = {.strokes = {LINE(-0.85, 0, 0.85, 0)}},
    [STATUS_BLOCKED]        = {.strokes = {LINE(-0.85, 0.85, 0.85, -0.85)}, .ring = true},
    [STATUS_NOT_APPLICABLE] = {.strokes = {LINE(-0.05, 0, 0.05, 0)}},
};
// clang-format on

/* As shares of the type size, of the symbol's radius and of the theme's stroke. */
static const double symbol_radius = 0.36;
static const double ring_radius = 1.3;
static const double symbol_weight = 0.85;
static const double ring_weight = 0.6;

static Colour fill_of(const Colours *colours, Status status)
{
    const Colour fills[STATUS_COUNT] = {
        [STATUS_PASS] = colours->pass,    [STATUS_PARTIAL] = colours->partial,
        [STATUS_FAIL] = colours->fail,    [STATUS_TIMEOUT] = colours->timeout,
        [STATUS_ERROR] = colours->error,  [STATUS_UNSUPPORTED] = colours->unsupported,
        [STATUS_MEASURED] = colours->bar,
    };
    return fills[status];
}

static void draw_symbol(const Canvas *canvas, const Symbol *symbol, Point centre, Colour ink)
{
    const double radius = canvas->lengths->detail_size * symbol_radius;
    const double weight = canvas->lengths->stroke * (symbol->ring ? ring_weight : symbol_weight);
    for (size_t i = 0; i < G_N_ELEMENTS(symbol->strokes) && symbol->strokes[i].count > 0; i++) {
        Point points[G_N_ELEMENTS(symbol->strokes->points)];
        for (size_t j = 0; j < G_N_ELEMENTS(points); j++) {
            const Point point = symbol->strokes[i].points[j];
            points[j] = (Point){centre.x + point.x * radius, centre.y + point.y * radius};
        }
        scene_path(canvas->scene, (Path){points, symbol->strokes[i].count, weight}, ink);
    }
    if (symbol->ring) {
        const double reach = radius * ring_radius;
        const Rect rect = {centre.x - reach, centre.y - reach, 2 * reach, 2 * reach};
        scene_box(canvas->scene, (Box){rect, reach, .stroke = weight}, ink);
    }
}

double swatch_width(const Canvas *canvas, const char *text)
{
    return ceil(canvas_measure(canvas, text, canvas->styles.symbol) + canvas->lengths->gap / 2);
}

void swatch_status(const Canvas *canvas, Rect rect, Status status, const char *text)
{
    Colour ink = canvas->colours->muted;
    if (status_is_attempted(status)) {
        const Colour fill = fill_of(canvas->colours, status);
        canvas_fill(canvas, rect, fill);
        ink = theme_ink(canvas->theme, fill);
    } else {
        canvas_vacancy(canvas, rect);
    }
    const Point centre = rect_centre(rect);
    const Style style = style_in(canvas->styles.symbol, ink);
    const double needed = text ? swatch_width(canvas, text) : INFINITY;
    const double symbol_room = canvas->lengths->gap;
    /* A partial result's symbol is its score. */
    if (status != STATUS_PARTIAL && needed + symbol_room <= rect.width) {
        const double left = centre.x - (canvas_measure(canvas, text, style) + symbol_room) / 2;
        draw_symbol(canvas, &symbols[status], (Point){left + symbol_room / 3, centre.y}, ink);
        canvas_text(canvas, text, style, ALIGN_LEFT, (Point){left + symbol_room, centre.y});
    } else if (status == STATUS_PARTIAL && needed <= rect.width) {
        canvas_text(canvas, text, style, ALIGN_CENTRE, centre);
    } else {
        draw_symbol(canvas, &symbols[status], centre, ink);
    }
}

void swatch_flaky(const Canvas *canvas, Rect rect)
{
    const double side = ceil(fmin(rect.height, rect.width) * 0.45);
    const double right = rect.x + rect.width;
    const Path corner = PATH(0, {right - side, rect.y}, {right, rect.y}, {right, rect.y + side});
    scene_path(canvas->scene, corner, canvas->colours->partial);
    scene_path(
        canvas->scene,
        PATH(canvas->lengths->stroke * 3 / 4, {right - side, rect.y}, {right, rect.y + side}),
        canvas->colours->background);
}

void swatch_plain(const Canvas *canvas, Rect rect, Colour fill, const char *text)
{
    canvas_fill(canvas, rect, fill);
    if (text && swatch_width(canvas, text) <= rect.width) {
        canvas_text(canvas, text, style_in(canvas->styles.symbol, theme_ink(canvas->theme, fill)),
                    ALIGN_CENTRE, rect_centre(rect));
    }
}
