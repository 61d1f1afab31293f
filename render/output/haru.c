#include "output/haru.h"

#include "output/vector.h"

/* How far from a corner the controls of its curve lie, in radii. */
static const double corner_control = 1 - 0.5522847498;

static void set_colour(HPDF_Page page, Colour colour, bool is_stroked)
{
    (is_stroked ? HPDF_Page_SetRGBStroke : HPDF_Page_SetRGBFill)(page, (HPDF_REAL)colour.red / 255,
                                                                 (HPDF_REAL)colour.green / 255,
                                                                 (HPDF_REAL)colour.blue / 255);
}

static void line_to(HPDF_Page page, Point to)
{
    HPDF_Page_LineTo(page, (HPDF_REAL)to.x, (HPDF_REAL)to.y);
}

/* `from` and `to` are the directions, from the corner, of the sides that meet there. */
static void turn_corner(HPDF_Page page, Point corner, Point from, Point to, double radius)
{
    const double pull = radius * corner_control;
    line_to(page, (Point){corner.x + from.x * radius, corner.y + from.y * radius});
    HPDF_Page_CurveTo(page, (HPDF_REAL)(corner.x + from.x * pull),
                      (HPDF_REAL)(corner.y + from.y * pull), (HPDF_REAL)(corner.x + to.x * pull),
                      (HPDF_REAL)(corner.y + to.y * pull), (HPDF_REAL)(corner.x + to.x * radius),
                      (HPDF_REAL)(corner.y + to.y * radius));
}

static void trace_box(HPDF_Page page, Rect rect, double radius)
{
    static const Point west = {-1, 0};
    static const Point east = {1, 0};
    static const Point north = {0, -1};
    static const Point south = {0, 1};
    if (radius == 0) {
        HPDF_Page_Rectangle(page, (HPDF_REAL)rect.x, (HPDF_REAL)rect.y, (HPDF_REAL)rect.width,
                            (HPDF_REAL)rect.height);
        return;
    }
    const double right = rect.x + rect.width;
    const double bottom = rect.y + rect.height;
    HPDF_Page_MoveTo(page, (HPDF_REAL)(rect.x + radius), (HPDF_REAL)rect.y);
    turn_corner(page, (Point){right, rect.y}, west, south, radius);
    turn_corner(page, (Point){right, bottom}, north, west, radius);
    turn_corner(page, (Point){rect.x, bottom}, east, north, radius);
    turn_corner(page, (Point){rect.x, rect.y}, south, east, radius);
    HPDF_Page_ClosePath(page);
}

/* Until HPDF_Page_GRestore. HPDF_Page_SetDash takes whole units only, in some versions. */
static void take_pen(HPDF_Page page, Colour colour, double width, double dash)
{
    HPDF_Page_GSave(page);
    set_colour(page, colour, true);
    HPDF_Page_SetLineWidth(page, (HPDF_REAL)width);
    if (dash > 0) {
        HPDF_Stream stream = ((HPDF_PageAttr)page->attr)->stream;
        HPDF_Stream_WriteStr(stream, "[");
        HPDF_Stream_WriteReal(stream, (HPDF_REAL)dash);
        HPDF_Stream_WriteStr(stream, "] 0 d\n");
    }
}

static void draw_box(HPDF_Page page, const Box *box, Colour colour)
{
    if (box->stroke == 0) {
        set_colour(page, colour, false);
        trace_box(page, box->rect, box->radius);
        HPDF_Page_Fill(page);
        return;
    }
    take_pen(page, colour, box->stroke, box->dash);
    trace_box(page, box->rect, box->radius);
    HPDF_Page_Stroke(page);
    HPDF_Page_GRestore(page);
}

static void draw_path(HPDF_Page page, const Path *path, Colour colour)
{
    take_pen(page, colour, path->width, 0);
    set_colour(page, colour, false);
    HPDF_Page_SetLineCap(page, HPDF_ROUND_END);
    HPDF_Page_MoveTo(page, (HPDF_REAL)path->points[0].x, (HPDF_REAL)path->points[0].y);
    for (size_t i = 1; i < path->count; i++) {
        line_to(page, path->points[i]);
    }
    (path->width > 0 ? HPDF_Page_Stroke : HPDF_Page_Fill)(page);
    HPDF_Page_GRestore(page);
}

static void set_opacity(const Haru *haru, HPDF_Page page, float opacity)
{
    HPDF_ExtGState state = HPDF_CreateExtGState(haru->pdf);
    HPDF_ExtGState_SetAlphaFill(state, opacity);
    HPDF_ExtGState_SetAlphaStroke(state, opacity);
    HPDF_Page_SetExtGState(page, state);
}

HPDF_Page haru_add_page(const Haru *haru, const Scene *scene)
{
    HPDF_Page page = HPDF_AddPage(haru->pdf);
    if (!page) {
        return NULL;
    }
    const HPDF_REAL scale = POINTS_PER_PIXEL;
    HPDF_Page_SetWidth(page, (HPDF_REAL)scene->width * scale);
    HPDF_Page_SetHeight(page, (HPDF_REAL)scene->height * scale);
    HPDF_Page_Concat(page, scale, 0, 0, -scale, 0, (HPDF_REAL)scene->height * scale);
    HPDF_Page_SetLineJoin(page, HPDF_ROUND_JOIN);
    draw_box(page, &(Box){.rect = {0, 0, scene->width, scene->height}}, scene->background);
    float opacity = 1;
    LIST_EACH (item, scene->items) {
        if (item->opacity != opacity) {
            opacity = item->opacity;
            set_opacity(haru, page, opacity);
        }
        if (item->kind == ITEM_BOX) {
            draw_box(page, item->box, item->colour);
        } else if (item->kind == ITEM_PATH) {
            draw_path(page, item->path, item->colour);
        } else if (item->kind == ITEM_TEXT) {
            set_colour(page, item->colour, false);
            haru_draw_text(haru, page, item->text);
        }
    }
    return page;
}
