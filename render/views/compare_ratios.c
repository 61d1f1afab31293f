/* Ratios of new to old: a dot on a stem from 1, over the band that the threshold allows. */
#include "base/number.h"
#include "plot/axis.h"
#include "plot/columns.h"
#include "plot/swatch.h"
#include "views/compare.h"

#include <math.h>

/* As shares of the room between the margins. */
static const double widest_names = 0.34;
static const double narrowest_plot = 0.22;

/* The least that the axis reaches to either side of 1, as a factor. */
static const double least_reach = 1.12;

enum {
    COLUMN_OLD,
    COLUMN_NEW,
    COLUMN_RATIO,
    COLUMN_CHANGE,
    COLUMN_COUNT
};

typedef struct {
    Canvas *canvas;
    RowNames names;
    Column columns[COLUMN_COUNT];
    Columns shown;
    Axis axis;
    bool has_band;
} Ratios;

static bool lacks_a_side(const Delta *delta)
{
    return !status_is_attempted(delta->findings[SIDE_OLD].status) ||
           !status_is_attempted(delta->findings[SIDE_NEW].status);
}

static void add_texts(Ratios *ratios, const Duel *duel, const Delta *delta)
{
    Arena *arena = ratios->canvas->arena;
    const TextContext *voice = &ratios->canvas->voice;
    Column *columns = ratios->columns;
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const Finding *finding = &delta->findings[side];
        LIST_PUSH(arena, columns[COLUMN_OLD + side].cells,
                  finding->status == STATUS_MEASURED ? say_finding(voice, duel, finding)
                                                     : say_status(voice, finding->status));
    }
    LIST_PUSH(arena, columns[COLUMN_RATIO].cells,
              delta->ratio.present ? number_ratio(arena, delta->ratio.value) : NULL);
    const bool is_news = delta->change != CHANGE_UNCHANGED || delta->is_noise;
    LIST_PUSH(arena, columns[COLUMN_CHANGE].cells,
              is_news && !lacks_a_side(delta) ? say_change(voice, delta) : NULL);
}

static void lay_out(Ratios *ratios, const Panels *panels)
{
    Canvas *canvas = ratios->canvas;
    const Styles *styles = &canvas->styles;
    const Wording *wording = canvas->wording;
    Column *columns = ratios->columns;
    columns[COLUMN_OLD] = (Column){PHRASE(wording, "column.old"), .style = styles->figure};
    columns[COLUMN_NEW] = (Column){PHRASE(wording, "column.new"), .style = styles->figure};
    columns[COLUMN_RATIO] = (Column){PHRASE(wording, "column.ratio"), .style = styles->value};
    columns[COLUMN_CHANGE] = (Column){.style = styles->symbol};
    Extent extent = {0};
    LIST_EACH (panel, *panels) {
        const double reach = fmax(1 + panel->duel->yardstick.threshold * 2, least_reach);
        extent_add(&extent, reach);
        extent_add(&extent, 1 / reach);
        LIST_EACH (delta, panel->excerpt->deltas) {
            add_texts(ratios, panel->duel, *delta);
            extent_add(&extent, (*delta)->ratio.present ? (*delta)->ratio.value : 1);
        }
    }

    const double gap = canvas->lengths->gap;
    const double room = canvas_room(canvas);
    ratios->names = compare_fit_names(canvas, panels, room * widest_names);
    const double left = ratios->names.right + gap * 3 / 2;
    ratios->shown = COLUMNS_OF(ratios->columns);
    double right = columns_place(canvas, ratios->shown, left);
    if (right - left < room * narrowest_plot) {
        ratios->shown = (Columns){&columns[COLUMN_RATIO], COLUMN_COUNT - COLUMN_RATIO};
        right = columns_place(canvas, ratios->shown, left);
    }
    ratios->axis = axis_of_ratios(canvas, &extent, left, right - gap / 4);
}

static void draw_backdrop(Ratios *ratios, const Yardstick *yardstick, Rect band)
{
    const Canvas *canvas = ratios->canvas;
    const Axis *axis = &ratios->axis;
    if (yardstick->threshold > 0) {
        const double left = round(axis_position(axis, fmax(1 - yardstick->threshold, axis->low)));
        const double right = round(axis_position(axis, 1 + yardstick->threshold));
        scene_box(canvas->scene, (Box){.rect = {left, band.y, right - left, band.height}},
                  canvas->colours->track);
        ratios->has_band = true;
    }
    axis_draw_lines(canvas, axis, band);
    canvas_rule_down(canvas, axis_position(axis, 1), band.y, band.y + band.height,
                     canvas->colours->outline);
}

static void draw_dot(const Ratios *ratios, const Delta *delta, double middle)
{
    const Canvas *canvas = ratios->canvas;
    const Colour colour = delta->change == CHANGE_REGRESSED  ? canvas->colours->fail
                          : delta->change == CHANGE_IMPROVED ? canvas->colours->pass
                                                             : canvas->colours->outline;
    const Point one = {round(axis_position(&ratios->axis, 1)) + canvas->lengths->hairline / 2,
                       middle};
    const Point dot = {
        delta->ratio.value == 1 ? one.x : axis_position(&ratios->axis, delta->ratio.value), middle};
    scene_stroke(canvas->scene, (Stroke){{one, dot}, 2, canvas->lengths->stroke}, colour);
    canvas_dot(canvas, dot, canvas->lengths->dot_radius, colour);
}

/* Where there is no ratio, the plot says why. */
static void draw_reason(const Ratios *ratios, const Duel *duel, const Delta *delta, double middle)
{
    const Canvas *canvas = ratios->canvas;
    const Axis *axis = &ratios->axis;
    const double left = axis->zero_x.present ? axis->zero_x.value : axis->left;
    const double height = canvas->lengths->bar_height;
    const Rect slot = {left, round(middle - height / 2), axis->right - left, height};
    if (!lacks_a_side(delta)) {
        swatch_plain(canvas, slot, canvas->colours->track, say_delta(&canvas->voice, duel, delta));
        return;
    }
    const char *words = delta->change == CHANGE_UNCHANGED
                            ? PHRASE(canvas->wording, "perf.not_measured")
                            : say_change(&canvas->voice, delta);
    const Style style = compare_change_style(canvas, delta);
    const double inset = canvas->lengths->gap / 2;
    const Fit fit = canvas_fit(canvas, style, slot.width - inset * 3 / 2);
    canvas_vacancy(canvas, slot);
    canvas_text(canvas, fit_sentence(&fit, words), style, ALIGN_LEFT,
                (Point){left + inset, middle});
}

/* The side that keeps a row from having a ratio, or else the new one. */
static Status status_of(const Delta *delta)
{
    const Status after = delta->findings[SIDE_NEW].status;
    return after == STATUS_MEASURED ? delta->findings[SIDE_OLD].status : after;
}

static void draw_row(Ratios *ratios, const Duel *duel, const Delta *delta, size_t row)
{
    Canvas *canvas = ratios->canvas;
    const Rect band = compare_open_row(canvas, &ratios->names, row, delta);
    const double middle = rect_centre(band).y;
    if (delta->ratio.present) {
        draw_backdrop(ratios, &duel->yardstick, band);
    }
    const Strings lines = compare_describe(canvas, duel, delta);
    canvas_mark(canvas, delta->id, say_side(&canvas->voice, duel, SIDE_NEW), status_of(delta),
                delta->ratio, &lines);
    compare_draw_names(canvas, &ratios->names, row, band);
    if (delta->ratio.present) {
        draw_dot(ratios, delta, middle);
    } else {
        draw_reason(ratios, duel, delta, middle);
    }
    ratios->columns[COLUMN_CHANGE].style = compare_change_style(canvas, delta);
    columns_draw_row(canvas, ratios->shown, row, middle);
    scene_end(canvas->scene);
}

void compare_draw_ratios(Canvas *canvas, const Panels *panels, Legend *legend)
{
    Ratios ratios = {.canvas = canvas};
    lay_out(&ratios, panels);
    columns_draw_headers(canvas, ratios.shown);
    size_t row = 0;
    LIST_EACH (panel, *panels) {
        compare_draw_heading(canvas, panel, canvas->colours->text);
        LIST_EACH (delta, panel->excerpt->deltas) {
            draw_row(&ratios, panel->duel, *delta, row++);
        }
    }
    if (ratios.columns[COLUMN_RATIO].width > 0) {
        axis_draw_labels(canvas, &ratios.axis, BAND_FOOT);
    }
    if (ratios.has_band) {
        LIST_PUSH(canvas->arena, *legend,
                  (Key){KEY_COLOUR, PHRASE(canvas->wording, "legend.threshold"),
                        .colour = canvas->colours->track});
    }
}
