#include "site/page_layout.h"

#include "output/vector.h"

#include <math.h>

/* Lengths are in pixels, 96 to the inch. */
enum {
    SIDE_MARGIN = 64,
    TOP_MARGIN = 88,
    BOTTOM_MARGIN = 80,
    LONGEST_TEXT = 10000, /* in characters */
};

static const Point paper_points[] = {
    [PAPER_A4] = {595.276, 841.89},
    [PAPER_LETTER] = {612, 792},
};

static PageStyles styles_in(const Colours *colours)
{
    return (PageStyles){
        .title = {{FACE_BOLD, 32, false}, colours->text},
        .chapter = {{FACE_BOLD, 19, false}, colours->text},
        .heading = {{FACE_BOLD, 13.5, false}, colours->text},
        .label = {{FACE_BOLD, 11.5, false}, colours->text},
        .body = {{FACE_REGULAR, 12, false}, colours->text},
        .cell = {{FACE_REGULAR, 11, false}, colours->text},
        .head = {{FACE_BOLD, 10, false}, colours->muted},
        .small = {{FACE_REGULAR, 10, false}, colours->muted},
    };
}

PageLayout page_layout_new(const RenderContext *render, Paper paper)
{
    PageLayout flow = {
        .canvas = canvas_new(render, (CanvasOptions){.width = 0}),
        .document = ARENA_NEW(render->arena, PdfDocument),
        .styles = styles_in(&render->theme->colours),
        .width = paper_points[paper].x / POINTS_PER_PIXEL,
        .height = paper_points[paper].y / POINTS_PER_PIXEL,
        .top = TOP_MARGIN,
    };
    flow.bottom = floor(flow.height - BOTTOM_MARGIN);
    flow.canvas.left = SIDE_MARGIN;
    flow.canvas.right = flow.width - SIDE_MARGIN;
    page_layout_turn(&flow);
    return flow;
}

void page_layout_turn(PageLayout *flow)
{
    Canvas *canvas = &flow->canvas;
    canvas->scene = scene_new(canvas->arena, flow->width, canvas->colours->background);
    canvas->scene->height = flow->height;
    canvas->y = flow->top;
    LIST_PUSH(canvas->arena, flow->document->pages, canvas->scene);
}

bool page_layout_need(PageLayout *flow, double height)
{
    const bool turns = flow->canvas.y + height > flow->bottom && flow->canvas.y > flow->top;
    if (turns) {
        page_layout_turn(flow);
    }
    return turns;
}

Spot page_layout_spot(const PageLayout *flow)
{
    return (Spot){flow->document->pages.count - 1, flow->canvas.y};
}

Strings page_layout_wrap(const PageLayout *flow, const char *text, Style style, double width)
{
    Arena *arena = flow->canvas.arena;
    const Fit fit = canvas_fit(&flow->canvas, style, width);
    char **parts = g_strsplit_set(text_excerpt(arena, text ? text : "", LONGEST_TEXT), "\r\n", -1);
    Strings lines = {0};
    for (char **part = parts; *part; part++) {
        const Strings wrapped = fit_paragraph(&fit, arena_strdup(arena, *part));
        LIST_EXTEND(arena, lines, wrapped);
    }
    g_strfreev(parts);
    return lines;
}

void page_layout_paragraph(PageLayout *flow, const char *text, Style style)
{
    Canvas *canvas = &flow->canvas;
    const double leading = style_leading(style);
    const Strings lines = page_layout_wrap(flow, text, style, canvas_room(canvas));
    page_layout_need(flow, leading * (double)MIN(lines.count, 3));
    LIST_EACH (line, lines) {
        page_layout_need(flow, leading);
        canvas_text(canvas, *line, style, ALIGN_LEFT,
                    (Point){canvas->left, canvas->y + leading / 2});
        canvas->y += leading;
    }
}
