/* Ratios of new to old: a dot on its interval, or on a stem from 1, over the threshold's band. */
#include "base/number.h"
#include "plot/axis.h"
#include "plot/columns.h"
#include "plot/marks.h"
#include "views/caption.h"
#include "views/compare/compare.h"

#include <math.h>

/* As shares of the room between the margins. */
static const double widest_names = 0.34;
static const double narrowest_plot = 0.22;

/* The least that the axis reaches to either side of 1, as a factor. */
static const double least_reach = 1.12;

/* How far beyond the dots it reaches for their intervals. One wild interval must not crush them. */
static const double most_interval_reach = 1.4;

enum {
    COLUMN_OLD,
    COLUMN_NEW,
    COLUMN_RATIO,
    COLUMN_INTERVAL,
    COLUMN_CHANGE,
    COLUMN_COUNT
};

typedef struct {
    Canvas *canvas;
    RowNames names;
    Column columns[COLUMN_COUNT];
    Columns shown;
    Scale axis;
    bool has_band;
    bool has_intervals; /* so no dot has a stem, which could be taken for one */
    bool names_metrics;
} Ratios;

static bool lacks_a_side(const Delta *delta)
{
    return !status_is_attempted(delta->sides[SIDE_OLD].status) ||
           !status_is_attempted(delta->sides[SIDE_NEW].status);
}

static void add_texts(Ratios *ratios, const Diff *diff, const Delta *delta)
{
    Arena *arena = ratios->canvas->arena;
    const TextContext *context = &ratios->canvas->context;
    Column *columns = ratios->columns;
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const DeltaSide *own = &delta->sides[side];
        LIST_PUSH(arena, columns[COLUMN_OLD + side].cells,
                  !delta->id                       ? NULL
                  : own->status == STATUS_MEASURED ? format_side_value(context, diff, delta, side)
                                                   : format_status(context, own->status));
    }
    LIST_PUSH(arena, columns[COLUMN_RATIO].cells,
              delta->ratio.present ? number_ratio(arena, delta->ratio.value) : NULL);
    LIST_PUSH(arena, columns[COLUMN_INTERVAL].cells, format_interval(context, delta));
    const bool is_notable = delta->change != CHANGE_UNCHANGED || delta->is_within_threshold;
    LIST_PUSH(arena, columns[COLUMN_CHANGE].cells,
              is_notable && !lacks_a_side(delta) ? format_change(context, delta) : NULL);
}

static void add_intervals(Ratios *ratios, const Panels *panels, Extent *extent)
{
    const double lowest = extent->least_positive.value / most_interval_reach;
    const double highest = extent->high * most_interval_reach;
    LIST_EACH (panel, *panels) {
        LIST_EACH (delta, panel->rows->deltas) {
            if ((*delta)->low.present) {
                extent_add(extent, fmax((*delta)->low.value, lowest));
                extent_add(extent, fmin((*delta)->high.value, highest));
                ratios->has_intervals = true;
            }
        }
    }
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
    columns[COLUMN_INTERVAL] =
        (Column){PHRASE(wording, "column.interval"), .style = styles->figure, .is_optional = true};
    columns[COLUMN_CHANGE] = (Column){.style = styles->symbol};
    Extent extent = {0};
    LIST_EACH (panel, *panels) {
        const double reach = fmax(1 + panel->diff->threshold.share * 2, least_reach);
        extent_add(&extent, reach);
        extent_add(&extent, 1 / reach);
        LIST_EACH (delta, panel->rows->deltas) {
            add_texts(ratios, panel->diff, *delta);
            extent_add(&extent, (*delta)->ratio.present ? (*delta)->ratio.value : 1);
        }
    }
    add_intervals(ratios, panels, &extent);

    const double gap = canvas->lengths->gap;
    const double room = canvas_room(canvas);
    ratios->names = compare_fit_names(canvas, panels, room * widest_names);
    const double left = ratios->names.labels_left + ratios->names.labels.width + gap * 3 / 2;
    ratios->shown = COLUMNS_OF(ratios->columns);
    double right = columns_place(canvas, ratios->shown, left, canvas->right);
    if (right - left < room * narrowest_plot) {
        ratios->shown = (Columns){&columns[COLUMN_RATIO], COLUMN_COUNT - COLUMN_RATIO};
        right = columns_place(canvas, ratios->shown, left, canvas->right);
    }
    ratios->axis = axis_of_ratios(canvas, &extent, left, right - gap / 4);
}

static void draw_backdrop(Ratios *ratios, double threshold, Rect band)
{
    const Canvas *canvas = ratios->canvas;
    const Scale *axis = &ratios->axis;
    if (threshold > 0) {
        const double left = round(scale_position(axis, fmax(1 - threshold, axis->low)));
        const double right = round(scale_position(axis, fmin(1 + threshold, axis->high)));
        scene_box(canvas->scene, (Box){.rect = {left, band.y, right - left, band.height}},
                  canvas->colours->track);
        ratios->has_band = true;
    }
    axis_draw_lines(canvas, axis, band);
    canvas_rule_down(canvas, scale_position(axis, 1), band.y, band.y + band.height,
                     canvas->colours->outline);
}

/* The stops of a shorter interval would only put the dot out of shape. */
static bool shows_beyond_dot(const Ratios *ratios, const Delta *delta, Point dot)
{
    const double reach = fmax(dot.x - scale_position(&ratios->axis, delta->low.value),
                              scale_position(&ratios->axis, delta->high.value) - dot.x);
    return reach > ratios->canvas->lengths->dot_radius;
}

static void draw_dot(const Ratios *ratios, const Delta *delta, Rect band)
{
    const Canvas *canvas = ratios->canvas;
    const double middle = rect_centre(band).y;
    const Colour colour = !delta->id                          ? canvas->colours->text
                          : delta->change == CHANGE_REGRESSED ? canvas->colours->fail
                          : delta_may_have_regressed(delta)   ? canvas->colours->notice
                          : delta->change == CHANGE_IMPROVED  ? canvas->colours->pass
                                                              : canvas->colours->outline;
    const Point one = {round(scale_position(&ratios->axis, 1)) + canvas->lengths->hairline / 2,
                       middle};
    const Point dot = {delta->ratio.value == 1 ? one.x
                                               : scale_position(&ratios->axis, delta->ratio.value),
                       middle};
    if (delta->low.present && shows_beyond_dot(ratios, delta, dot)) {
        marks_draw_interval(canvas, &ratios->axis, band, delta->low.value, delta->high.value,
                            colour);
    } else if (!ratios->has_intervals) {
        scene_path(canvas->scene, PATH(canvas->lengths->stroke, one, dot), colour);
    }
    canvas_dot(canvas, dot, canvas->lengths->dot_radius, colour);
}

/* Where there is no ratio, the plot says why. */
static void draw_reason(const Ratios *ratios, const Diff *diff, const Delta *delta, Rect band)
{
    const Canvas *canvas = ratios->canvas;
    const Rect slot = marks_slot(&ratios->axis, band, canvas->lengths->bar_height);
    if (!lacks_a_side(delta)) {
        swatch_plain(canvas, slot, canvas->colours->track,
                     format_delta(&canvas->context, diff, delta));
        return;
    }
    const char *words = delta->change == CHANGE_UNCHANGED
                            ? PHRASE(canvas->wording, "perf.not_measured")
                            : format_change(&canvas->context, delta);
    const Style style = compare_change_style(canvas, delta);
    const double inset = canvas->lengths->gap / 2;
    canvas_vacancy(canvas, slot);
    canvas_sentence(canvas, words, style, slot.width - inset * 3 / 2, ALIGN_LEFT,
                    (Point){slot.x + inset, rect_centre(band).y});
}

/* The side that keeps a row from having a ratio, or else the new one. */
static Status status_of(const Delta *delta)
{
    const Status after = delta->sides[SIDE_NEW].status;
    return after == STATUS_MEASURED ? delta->sides[SIDE_OLD].status : after;
}

static void draw_row(Ratios *ratios, const Diff *diff, const Delta *delta, size_t row)
{
    Canvas *canvas = ratios->canvas;
    const Rect band = compare_open_row(canvas, &ratios->names, row, delta);
    const double middle = rect_centre(band).y;
    if (delta->ratio.present) {
        draw_backdrop(ratios, delta->id ? delta->threshold : diff->threshold.share, band);
    }
    if (delta->id) {
        const Mark place = {compare_describe(canvas, diff, delta), delta->id,
                            format_side(&canvas->context, diff->pair, SIDE_NEW),
                            .metric = ratios->names_metrics ? delta->metric->id : NULL};
        const Interval interval = {.low = delta->low, .high = delta->high};
        canvas_mark(canvas, mark_with_interval(canvas->arena, place, &interval, (RankRange){0}),
                    status_of(delta), delta->ratio);
    } else {
        canvas_rule_across(canvas, band.x, band.x + band.width, band.y);
    }
    compare_draw_names(canvas, &ratios->names, row, band);
    if (delta->ratio.present) {
        draw_dot(ratios, delta, band);
    } else {
        draw_reason(ratios, diff, delta, band);
    }
    ratios->columns[COLUMN_CHANGE].style = compare_change_style(canvas, delta);
    columns_draw_row(canvas, ratios->shown, row, middle);
    if (delta->id) {
        scene_end(canvas->scene);
    }
}

void compare_draw_ratios(Canvas *canvas, const Panels *panels, bool names_metrics, Legend *legend)
{
    Ratios ratios = {canvas, .names_metrics = names_metrics};
    lay_out(&ratios, panels);
    columns_draw_headers(canvas, ratios.shown);
    size_t row = 0;
    LIST_EACH (panel, *panels) {
        compare_draw_heading(canvas, panel, canvas->colours->text);
        LIST_EACH (delta, panel->rows->deltas) {
            draw_row(&ratios, panel->diff, *delta, row++);
        }
    }
    if (ratios.columns[COLUMN_RATIO].width > 0) {
        axis_draw_labels(canvas, &ratios.axis, axis_band(canvas, BAND_FOOT));
    }
    if (ratios.has_band) {
        LIST_PUSH(canvas->arena, *legend,
                  (Key){KEY_COLOUR, PHRASE(canvas->wording, "legend.threshold"),
                        .colour = canvas->colours->track});
    }
}
