#include "publish/pager.h"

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

Pager pager_new(const Studio *studio, Paper paper)
{
    Pager pager = {
        .canvas = canvas_new(studio, ARENA_NEW(studio->arena, ChartOptions)),
        .booklet = ARENA_NEW(studio->arena, Booklet),
        .styles = styles_in(&studio->theme->colours),
        .width = paper_points[paper].x / POINTS_PER_PIXEL,
        .height = paper_points[paper].y / POINTS_PER_PIXEL,
        .top = TOP_MARGIN,
    };
    pager.bottom = floor(pager.height - BOTTOM_MARGIN);
    pager.canvas.left = SIDE_MARGIN;
    pager.canvas.right = pager.width - SIDE_MARGIN;
    pager_turn(&pager);
    return pager;
}

void pager_turn(Pager *pager)
{
    Canvas *canvas = &pager->canvas;
    canvas->scene = scene_new(canvas->arena, pager->width, canvas->colours->background);
    canvas->scene->height = pager->height;
    canvas->y = pager->top;
    LIST_PUSH(canvas->arena, pager->booklet->pages, canvas->scene);
}

bool pager_need(Pager *pager, double height)
{
    const bool turns = pager->canvas.y + height > pager->bottom && pager->canvas.y > pager->top;
    if (turns) {
        pager_turn(pager);
    }
    return turns;
}

Spot pager_spot(const Pager *pager)
{
    return (Spot){pager->booklet->pages.count - 1, pager->canvas.y};
}

Strings pager_wrap(const Pager *pager, const char *text, Style style, double width)
{
    Arena *arena = pager->canvas.arena;
    const Fit fit = canvas_fit(&pager->canvas, style, width);
    char **parts = g_strsplit_set(text_excerpt(arena, text ? text : "", LONGEST_TEXT), "\r\n", -1);
    Strings lines = {0};
    for (char **part = parts; *part; part++) {
        const Strings wrapped = fit_paragraph(&fit, arena_strdup(arena, *part));
        LIST_EACH (line, wrapped) {
            LIST_PUSH(arena, lines, *line);
        }
    }
    g_strfreev(parts);
    return lines;
}

void pager_paragraph(Pager *pager, const char *text, Style style)
{
    Canvas *canvas = &pager->canvas;
    const double leading = style_leading(style);
    const Strings lines = pager_wrap(pager, text, style, canvas_room(canvas));
    pager_need(pager, leading * (double)MIN(lines.count, 3));
    LIST_EACH (line, lines) {
        pager_need(pager, leading);
        canvas_text(canvas, *line, style, ALIGN_LEFT,
                    (Point){canvas->left, canvas->y + leading / 2});
        canvas->y += leading;
    }
}
