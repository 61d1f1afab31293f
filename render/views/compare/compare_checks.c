/* The checks that changed, by category: the old status, an arrow, the new status, and a word. */
#include "base/number.h"
#include "plot/marks.h"
#include "views/compare/compare.h"

#include <math.h>

/* As shares of the room between the margins. */
static const double widest_words = 0.28;
static const double cell_share = 0.09;

typedef struct {
    Canvas *canvas;
    RowNames names;
    double cells_left;
    double cell_width;
    double pitch; /* from the old cell to the new */
    double words_left;
    bool has_flaky;
    const DeltaSide *examples[STATUS_COUNT]; /* the first that is drawn of each status */
} Checks;

static void lay_out(Checks *checks, const Panels *panels)
{
    const Canvas *canvas = checks->canvas;
    const double gap = canvas->lengths->gap;
    double words = 0;
    LIST_EACH (panel, *panels) {
        LIST_EACH (delta, panel->rows->deltas) {
            words = fmax(words, canvas_measure(canvas, format_change(&canvas->context, *delta),
                                               compare_change_style(canvas, *delta)));
        }
    }
    checks->cell_width =
        floor(fmax(canvas_room(canvas) * cell_share, canvas->lengths->cell_min_width));
    checks->pitch = checks->cell_width + ceil(gap * 3 / 2);
    checks->words_left = canvas->right - ceil(fmin(words, canvas_room(canvas) * widest_words));
    checks->cells_left =
        floor(checks->words_left - gap * 3 / 4 - checks->cell_width - checks->pitch);
    checks->names = compare_fit_names(canvas, panels, checks->cells_left - gap - canvas->left);
}

static Rect cell_at(const Checks *checks, Side side, Rect band)
{
    const Lengths *lengths = checks->canvas->lengths;
    const double height = lengths->cell_height - lengths->cell_gap / 2;
    return (Rect){checks->cells_left + checks->pitch * (double)side,
                  round(rect_centre(band).y - height / 2), checks->cell_width, height};
}

static void draw_header(const Checks *checks, const Panel *first, Only only)
{
    Canvas *canvas = checks->canvas;
    const Styles *styles = &canvas->styles;
    const double gap = canvas->lengths->gap;
    canvas->y += ceil(gap * 5 / 4);
    const Rect band = canvas_band(canvas, BAND_HEADER, style_leading(styles->name) + gap / 2);
    const double middle = rect_centre(band).y;

    const char *title =
        PHRASE(canvas->wording, only == ONLY_FAILURES ? "compare.failures" : "compare.changes");
    canvas_sentence(canvas, title, styles->name, checks->cells_left - gap - band.x, ALIGN_LEFT,
                    (Point){band.x, middle});

    /* The sides' own names, if all the rows share them and both fit. */
    const Fit fit = canvas_fit(canvas, styles->detail, checks->pitch - gap / 4);
    Strings names = {0};
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        LIST_PUSH(canvas->arena, names, format_side(&canvas->context, first->diff->pair, side));
    }
    const bool are_own =
        !first->heading && canvas_widest(canvas, &names, styles->detail) <= fit.width;
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const char *name =
            are_own ? names.items[side] : format_side(&canvas->context, &(MatchedPair){0}, side);
        canvas_text(canvas, fit_name(&fit, name), styles->detail, ALIGN_CENTRE,
                    (Point){rect_centre(cell_at(checks, side, band)).x, middle});
    }
}

static const char *score_on(const Canvas *canvas, const DeltaSide *own)
{
    const bool has_score =
        own->value.present && (own->status == STATUS_PARTIAL || fmod(own->value.value, 100) != 0);
    return has_score ? number_score(canvas->arena, own->value.value, 0) : NULL;
}

static void draw_arrow(const Canvas *canvas, Point centre)
{
    const double reach = canvas->lengths->gap * 5 / 16;
    const double barb = reach * 2 / 3;
    const double width = canvas->lengths->stroke * 5 / 8;
    const Point tip = {centre.x + reach, centre.y};
    scene_path(canvas->scene, PATH(width, {centre.x - reach, centre.y}, tip),
               canvas->colours->outline);
    scene_path(canvas->scene,
               PATH(width, {tip.x - barb, tip.y - barb}, tip, {tip.x - barb, tip.y + barb}),
               canvas->colours->outline);
}

static void draw_check(Checks *checks, const Diff *diff, const Delta *delta, size_t row)
{
    Canvas *canvas = checks->canvas;
    const Rect band = compare_open_row(canvas, &checks->names, row, delta);
    const double middle = rect_centre(band).y;
    const char *title = compare_describe(canvas, diff, delta);
    canvas_rule_across(canvas,
                       *checks->names.categories.items[row] ? band.x : checks->names.labels_left,
                       checks->cells_left - canvas->lengths->gap / 2, band.y);
    compare_draw_names(canvas, &checks->names, row, band);
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const DeltaSide *own = &delta->sides[side];
        canvas_mark(canvas,
                    (Mark){title, delta->id,
                           .column = format_side(&canvas->context, diff->pair, side),
                           .is_flaky = own->is_flaky},
                    own->status, own->value);
        swatch_status(canvas, cell_at(checks, side, band), own->status, score_on(canvas, own));
        if (own->is_flaky) {
            swatch_flaky(canvas, cell_at(checks, side, band));
            checks->has_flaky = true;
        }
        scene_end(canvas->scene);
        if (!checks->examples[own->status]) {
            checks->examples[own->status] = own;
        }
    }
    draw_arrow(canvas,
               (Point){checks->cells_left + (checks->cell_width + checks->pitch) / 2, middle});
    const Style style = compare_change_style(canvas, delta);
    canvas_sentence(canvas, format_change(&canvas->context, delta), style,
                    canvas->right - checks->words_left, ALIGN_LEFT,
                    (Point){checks->words_left, middle});
}

void compare_draw_checks(Canvas *canvas, const Panels *panels, Only only, Legend *legend)
{
    Checks checks = {.canvas = canvas};
    lay_out(&checks, panels);
    draw_header(&checks, panels->items, only);
    size_t row = 0;
    LIST_EACH (panel, *panels) {
        compare_draw_heading(canvas, panel, canvas->colours->muted);
        LIST_EACH (delta, panel->rows->deltas) {
            draw_check(&checks, panel->diff, *delta, row++);
        }
    }
    for (int position = 0; position < STATUS_COUNT; position++) {
        const Status status = status_in_reading_order(position);
        const DeltaSide *example = checks.examples[status];
        if (example) {
            const char *text = status == STATUS_PARTIAL ? score_on(canvas, example) : NULL;
            LIST_PUSH(
                canvas->arena, *legend,
                (Key){KEY_STATUS, format_status(&canvas->context, status), status, .text = text});
        }
    }
    if (checks.has_flaky) {
        LIST_PUSH(canvas->arena, *legend,
                  (Key){KEY_FLAKY, PHRASE(canvas->wording, "legend.flaky"), .status = STATUS_PASS});
    }
}
