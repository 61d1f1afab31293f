/* The passes before and after: two bars for each diff, on one scale of checks. */
#include "plot/columns.h"
#include "plot/marks.h"
#include "views/compare/compare.h"

#include <math.h>

/* As a share of the room between the margins. */
static const double widest_names = 0.3;

typedef struct {
    Canvas *canvas;
    Strings names; /* one for each side of each diff */
    Column counts;
    Scale axis;
} Bars;

static void lay_out(Bars *bars, const Panels *panels)
{
    Canvas *canvas = bars->canvas;
    const TextContext *context = &canvas->context;
    bars->counts = (Column){.style = canvas->styles.value};
    size_t most = 1;
    LIST_EACH (panel, *panels) {
        for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
            const Tally *tally = &panel->diff->tallies[side];
            LIST_PUSH(canvas->arena, bars->names, format_side(context, panel->diff->pair, side));
            LIST_PUSH(canvas->arena, bars->counts.cells,
                      tally->attempted > 0 ? format_passes(context, tally) : NULL);
            most = MAX(most, tally->attempted);
        }
    }
    const Fit fit = canvas_fit(canvas, canvas->styles.name, canvas_room(canvas) * widest_names);
    bars->names = fit_names(&fit, &bars->names);
    const double left = canvas->left + canvas_widest(canvas, &bars->names, canvas->styles.name) +
                        canvas->lengths->gap;
    bars->axis =
        (Scale){.high = (double)most,
                .start = left,
                .end = columns_place(canvas, (Columns){&bars->counts, 1}, left, canvas->right)};
}

static void open_mark(const Canvas *canvas, const Diff *diff, Side side)
{
    const TextContext *context = &canvas->context;
    const Tally *tally = &diff->tallies[side];
    const char *name = format_side(context, diff->pair, side);
    const char *pair = format_pair(context, diff->pair);
    const char *title = arena_printf(canvas->arena, "%s: %s", name, format_counts(context, tally));
    const bool was_run = tally->attempted > 0;
    canvas_mark(canvas, (Mark){JOIN_PARTS(canvas->arena, "\n", title, pair), pair, .column = name},
                was_run ? STATUS_MEASURED : tally_status(tally),
                was_run ? measured((double)tally->counts[STATUS_PASS]) : unmeasured());
}

/* The track is as long as what was attempted. */
static void draw_bar(const Bars *bars, const Tally *tally, Rect slot, Colour colour)
{
    const Canvas *canvas = bars->canvas;
    if (tally->attempted == 0) {
        marks_draw_vacancy(canvas, slot, format_status(&canvas->context, tally_status(tally)));
        return;
    }
    marks_draw_bar(canvas, &bars->axis, slot, (double)tally->attempted, canvas->colours->track);
    marks_draw_bar(canvas, &bars->axis, slot, (double)tally->counts[STATUS_PASS], colour);
}

static void draw_side(Bars *bars, const Diff *diff, Side side, size_t row)
{
    Canvas *canvas = bars->canvas;
    const double height = canvas->lengths->bar_height;
    const Rect band = canvas_band(canvas, side == SIDE_OLD ? BAND_LEAD : BAND_ROW,
                                  height + canvas->lengths->cell_gap * 3 / 2);
    const double middle = rect_centre(band).y;
    const Rect slot = marks_slot(&bars->axis, band, height);
    const bool is_old = side == SIDE_OLD;
    if (frame_is_highlighted(canvas, format_side(&canvas->context, diff->pair, side)) ||
        (diff->pair->subject && frame_is_highlighted(canvas, diff->pair->subject))) {
        frame_highlight(canvas, band);
    }
    open_mark(canvas, diff, side);
    canvas_text(canvas, bars->names.items[row],
                is_old ? canvas->styles.muted_label : canvas->styles.label, ALIGN_LEFT,
                (Point){band.x, middle});
    draw_bar(bars, &diff->tallies[side], slot,
             is_old ? canvas->colours->bar_muted : canvas->colours->bar);
    bars->counts.style = is_old ? canvas->styles.figure : canvas->styles.value;
    columns_draw_row(canvas, (Columns){&bars->counts, 1}, row, middle);
    scene_end(canvas->scene);
}

/* The heading and the counts of changes share a line, if it has room for both. */
static void draw_summary(Canvas *canvas, const Panel *panel, bool is_first)
{
    const Styles *styles = &canvas->styles;
    const double gap = canvas->lengths->gap;
    const char *heading =
        panel->heading ? panel->heading : PHRASE(canvas->wording, "column.passed");
    const char *changes = format_changes(&canvas->context, panel->diff);
    const Style style = panel->diff->counts[CHANGE_REGRESSED] + panel->diff->counts[CHANGE_LOST] > 0
                            ? styles->notice
                            : styles->detail;
    canvas->y += is_first ? 0 : ceil(gap * 3 / 4);
    const Rect band = canvas_band(canvas, BAND_LEAD, style_leading(styles->name) + gap / 4);
    const double middle = rect_centre(band).y;
    const double taken =
        canvas_name(canvas, heading, styles->name, band.width, ALIGN_LEFT, (Point){band.x, middle});
    if (taken + gap + canvas_measure(canvas, changes, style) <= band.width) {
        canvas_text(canvas, changes, style, ALIGN_RIGHT, (Point){canvas->right, middle});
    } else {
        canvas_paragraph(canvas, changes, style);
        canvas->y += floor(gap / 4);
    }
}

void compare_draw_passes(Canvas *canvas, const Panels *panels)
{
    Bars bars = {.canvas = canvas};
    lay_out(&bars, panels);
    for (size_t i = 0; i < panels->count; i++) {
        draw_summary(canvas, &panels->items[i], i == 0);
        for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
            draw_side(&bars, panels->items[i].diff, side, i * SIDE_COUNT + side);
        }
        compare_draw_overall(canvas, panels->items[i].diff);
    }
}
