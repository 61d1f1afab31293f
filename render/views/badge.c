/* A badge: one subject's score or verdict, in the size of those at the top of a README. */
#include "base/number.h"
#include "views/tables.h"
#include "views/view.h"

#include <math.h>

enum {
    HEIGHT = 20,
    PADDING = 7,
    WIDEST_LABEL = 320,
    MOST_SUGGESTED = 8,
};

typedef struct {
    const char *name;
    Measure value;
    const char *text; /* NULL if it has no value */
    Verdict verdict;
} Standing;

typedef LIST(Standing) Standings;

static void add_subjects(const Canvas *canvas, const Dataset *dataset, Standings *standings)
{
    const Grid *grid = grid_build(canvas->arena, dataset, &(Selection){0});
    LIST_EACH (subject, grid->subjects) {
        const Measure score = tally_score(&subject->tally);
        const Verdict verdict = subject->run->verdict;
        const char *text =
            score.present ? PHRASE(canvas->wording, "badge.score",
                                   {"score", number_short_score(canvas->arena, score.value)},
                                   {"passes", format_passes(&canvas->context, &subject->tally)})
                          : NULL;
        LIST_PUSH(canvas->arena, *standings,
                  (Standing){subject->label, score, verdict ? verdict_id(verdict) : text, verdict});
    }
}

/* Of the first ranking, where there are several. */
static void add_entries(const Canvas *canvas, const Dataset *dataset, Standings *standings)
{
    const Dataset first = {.reports = {dataset->reports.items, .count = 1}};
    const Leaderboard *board =
        leaderboard_build(canvas->arena, &first, &(Selection){0}, canvas->diagnostics);
    LIST_EACH (entry, board->entries) {
        const char *text = leaderboard_value(&canvas->context, board, entry, 0).text;
        LIST_PUSH(
            canvas->arena, *standings,
            (Standing){entry->name, *entry->values, .text = entry->values->present ? text : NULL});
    }
}

static const Standing *choose(Canvas *canvas, const Standings *standings)
{
    const char *wanted = canvas->options.highlight;
    Strings names = {0};
    LIST_EACH (standing, *standings) {
        if (wanted ? text_equal(standing->name, wanted) : standings->count == 1) {
            return standing;
        }
        LIST_PUSH(canvas->arena, names, standing->name);
    }
    diagnostics_report(canvas->diagnostics, NULL, RULE_CONFIG_FIGURE,
                       "a badge needs a \"subject\" that is one of: %s",
                       format_list(&canvas->context, &names, MOST_SUGGESTED, ", "));
    return NULL;
}

static Colour colour_of(const Colours *colours, Verdict verdict)
{
    const Colour fills[] = {[VERDICT_NONE] = colours->bar,
                            [VERDICT_PASS] = colours->pass,
                            [VERDICT_REJECT] = colours->fail,
                            [VERDICT_ERROR] = colours->error};
    return fills[verdict];
}

/* The next part of the badge, from the left. `fill` is NULL for "not measured". */
static void add_part(Canvas *canvas, const char *text, Style style, const Colour *fill)
{
    Scene *scene = canvas->scene;
    const Rect rect = {scene->width, 0, ceil(canvas_measure(canvas, text, style)) + 2 * PADDING,
                       HEIGHT};
    if (fill) {
        scene_box(scene, (Box){.rect = rect}, *fill);
        style.colour = theme_ink(canvas->theme, *fill);
    } else {
        const double line = canvas->lengths->hairline;
        const Rect inside = {rect.x + line / 2, line / 2, rect.width - line, HEIGHT - line};
        scene_box(scene, (Box){inside, .stroke = line, .dash = canvas->lengths->dash},
                  canvas->colours->outline);
    }
    canvas_text(canvas, text, style, ALIGN_CENTRE, rect_centre(rect));
    scene->width += rect.width;
}

static bool draw(Canvas *canvas, const ViewInput *input)
{
    Standings standings = {0};
    const bool is_judged = report_has(input->dataset->reports.items[0], run_is_judged);
    (is_judged ? add_subjects : add_entries)(canvas, input->dataset, &standings);
    const Standing *standing = choose(canvas, &standings);
    if (!standing) {
        return false;
    }
    const Styles *styles = &canvas->styles;
    Scene *scene = canvas->scene;
    scene->title = canvas->options.caption.title ? canvas->options.caption.title : standing->name;
    scene->description =
        standing->text ? standing->text : format_status(&canvas->context, STATUS_NOT_RUN);
    scene->width = 0;
    scene->height = HEIGHT;

    const Fit fit = canvas_fit(canvas, styles->detail, WIDEST_LABEL);
    const Colour fill = colour_of(canvas->colours, standing->verdict);
    const char *tooltip = arena_printf(canvas->arena, "%s: %s", standing->name, scene->description);
    canvas_mark(canvas, (Mark){.row = standing->name},
                standing->value.present ? STATUS_MEASURED : STATUS_NOT_RUN, standing->value,
                &(Strings){&tooltip, .count = 1});
    add_part(canvas, fit_name(&fit, scene->title), styles->detail, &canvas->colours->muted);
    add_part(canvas, scene->description, standing->text ? styles->symbol : styles->detail,
             standing->text ? &fill : NULL);
    scene_end(scene);
    return true;
}

/* A run's score is the better evidence, so a ranking counts only where there is no run. */
static Suitability accepts(const Report *report, const ViewOptions *options)
{
    if (report_has(report, run_is_judged)) {
        return matrix_view.accepts(report, options);
    }
    return leaderboard_view.accepts(report, options) == SUITS_WELL ? SUITS_IF_ASKED : SUITS_NOT;
}

const View badge_view = {.name = "badge",
                         .needs = "results that hold a score",
                         .uses_task_list = true,
                         .accepts = accepts,
                         .draw = draw};
