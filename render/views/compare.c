/* Old against new: passes before and after with the checks that changed, and ratios round 1. */
#include "views/compare.h"

#include "plot/row_labels.h"

#include <math.h>

enum {
    MOST_ROWS_UNASKED = 40 /* of each duel, unless --top says otherwise */
};

/* As a share of the room for names. */
static const double widest_categories = 0.36;

void compare_draw_heading(Canvas *canvas, const Panel *panel, Colour colour)
{
    if (!panel->heading) {
        return;
    }
    const Style style = style_in(canvas->styles.name, colour);
    const double leading = style_leading(style);
    const Rect band = canvas_band(canvas, BAND_LEAD, leading + canvas->lengths->gap * 3 / 4);
    const Fit fit = canvas_fit(canvas, style, band.width);
    canvas_text(canvas, fit_name(&fit, panel->heading), style, ALIGN_LEFT,
                (Point){band.x, band.y + band.height - canvas->lengths->cell_gap - leading / 2});
}

Rect compare_open_row(Canvas *canvas, const RowNames *names, size_t row, const Delta *delta)
{
    const double more_lines = fmax((double)names->labels[row].count - 1, 0);
    const double height = canvas->lengths->cell_height + canvas->lengths->cell_gap +
                          more_lines * style_leading(canvas->styles.label);
    const Rect band = canvas_band(canvas, BAND_ROW, height);
    if (frame_is_highlighted(canvas, delta->id) || frame_is_highlighted(canvas, delta->label)) {
        frame_highlight(canvas, band);
    }
    return band;
}

Style compare_change_style(const Canvas *canvas, const Delta *delta)
{
    const Styles *styles = &canvas->styles;
    return delta->change == CHANGE_REGRESSED ? styles->symbol
           : delta->change == CHANGE_LOST    ? styles->notice
                                             : styles->detail;
}

Strings compare_describe(const Canvas *canvas, const Duel *duel, const Delta *delta)
{
    const TextContext *voice = &canvas->voice;
    Strings lines = {0};
    LIST_PUSH(canvas->arena, lines,
              arena_printf(canvas->arena, "%s: %s", delta->label, say_change(voice, delta)));
    LIST_PUSH(canvas->arena, lines, say_delta(voice, duel, delta));
    LIST_PUSH(canvas->arena, lines, say_duel(voice, duel));
    LIST_PUSH(canvas->arena, lines, delta->category);
    return lines;
}

RowNames compare_fit_names(const Canvas *canvas, const Panels *panels, double room)
{
    const Styles *styles = &canvas->styles;
    RowNames names = {0};
    Strings labels = {0};
    LIST_EACH (panel, *panels) {
        const char *previous = NULL;
        LIST_EACH (delta, panel->excerpt->deltas) {
            const char *category = (*delta)->category ? (*delta)->category : previous ? "–" : NULL;
            const bool begins = category && !text_equal(category, previous);
            LIST_PUSH(canvas->arena, names.categories, begins ? category : "");
            LIST_PUSH(canvas->arena, labels, (*delta)->label);
            previous = category;
        }
    }
    const double widest = canvas_widest(canvas, &labels, styles->label);
    const double gap = canvas->lengths->gap;
    const Fit category_fit =
        canvas_fit(canvas, styles->detail, fmax(room * widest_categories, room - widest - gap));
    names.categories = fit_names(&category_fit, &names.categories);
    const double categories = canvas_widest(canvas, &names.categories, styles->detail);
    const double indent = categories > 0 ? categories + gap : 0;
    const Fit label_fit = canvas_fit(canvas, styles->label, room - indent);
    names.labels = row_labels_wrap(&label_fit, &labels);
    names.labels_left = canvas->left + indent;
    names.right = names.labels_left + row_labels_width(canvas, names.labels, labels.count);
    return names;
}

void compare_draw_names(const Canvas *canvas, const RowNames *names, size_t row, Rect band)
{
    const double middle = rect_centre(band).y;
    if (*names->categories.items[row]) {
        canvas_text(canvas, names->categories.items[row], canvas->styles.detail, ALIGN_LEFT,
                    (Point){band.x, middle});
    }
    canvas_lines(canvas, &names->labels[row], canvas->styles.label, ALIGN_LEFT,
                 (Point){names->labels_left, middle});
}

static Excerpt choose_rows(Arena *arena, const Duel *duel, const Selection *selection)
{
    const bool shows_all = duel->kind == DUEL_OF_TIMES || (duel->kind == DUEL_OF_NUMBERS &&
                                                           duel->deltas.count <= MOST_ROWS_UNASKED);
    const Only only =
        selection->only == ONLY_ALL && !shows_all ? ONLY_DIFFERENCES : selection->only;
    return duel_excerpt(arena, duel, only, selection->top > 0 ? selection->top : MOST_ROWS_UNASKED);
}

bool draw_compare(Canvas *canvas, const Dataset *dataset)
{
    Arena *arena = canvas->arena;
    const Selection *selection = &canvas->options->selection;
    const Comparison *comparison = comparison_build(arena, dataset, selection, canvas->diagnostics);
    if (!comparison) {
        return false;
    }
    Excerpt *excerpts = ARENA_ARRAY(arena, Excerpt, comparison->duels.count);
    Panels passes = {0};
    Panels checks = {0};
    Panels ratios = {0};
    for (size_t i = 0; i < comparison->duels.count; i++) {
        const Duel *duel = &comparison->duels.items[i];
        const Panel panel = {duel, &excerpts[i],
                             comparison->duels.count > 1 ? say_duel(&canvas->voice, duel) : NULL};
        const bool has_passes = duel->kind == DUEL_OF_SCORES;
        if (has_passes) {
            LIST_PUSH(arena, passes, panel);
        }
        excerpts[i] =
            has_passes && selection->group ? (Excerpt){0} : choose_rows(arena, duel, selection);
        Panels *rows = has_passes ? &checks : &ratios;
        if (excerpts[i].deltas.count > 0) {
            LIST_PUSH(arena, *rows, panel);
        }
    }

    Caption caption = caption_comparison(&canvas->voice, comparison);
    caption_add_excerpts(&canvas->voice, &caption, comparison, excerpts);
    Legend legend = {0};
    frame_open(canvas, &caption);
    if (passes.count > 0) {
        compare_draw_passes(canvas, &passes);
    }
    if (checks.count > 0) {
        compare_draw_checks(canvas, &checks, &legend);
    }
    if (ratios.count > 0) {
        canvas->y += passes.count > 0 ? ceil(canvas->lengths->gap) : 0;
        compare_draw_ratios(canvas, &ratios, &legend);
    }
    if (passes.count + ratios.count == 0) {
        frame_nothing(canvas);
    }
    frame_close(canvas, &caption, &legend);
    return true;
}
