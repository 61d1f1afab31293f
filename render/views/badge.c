#include "views/badge.h"

#include "base/number.h"
#include "plot/canvas.h"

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
        const char *text = score.present
                               ? PHRASE(canvas->wording, "badge.score",
                                        {"score", number_short_score(canvas->arena, score.value)},
                                        {"passes", say_passes(&canvas->voice, &subject->tally)})
                               : NULL;
        if (!grid->is_numeric) {
            LIST_PUSH(
                canvas->arena, *standings,
                (Standing){subject->label, score, verdict ? verdict_id(verdict) : text, verdict});
        }
    }
}

/* A run's score is the better evidence, so a ranking counts only where there is no run. */
static Standings find_standings(const Canvas *canvas, const Dataset *dataset)
{
    Standings standings = {0};
    if (dataset_count(dataset, PART_RUNS) > 0) {
        add_subjects(canvas, dataset, &standings);
    }
    const Ranking *ranking = standings.count == 0 ? dataset_ranking(dataset) : NULL;
    for (size_t i = 0; ranking && i < ranking->entries.count; i++) {
        const Entry *entry = &ranking->entries.items[i];
        const double value = entry->value.value;
        const char *text = entry->value.present
                               ? say_ranked(&canvas->voice, ranking, ranking_places(ranking), value)
                               : NULL;
        LIST_PUSH(canvas->arena, standings, (Standing){entry->name, entry->value, .text = text});
    }
    return standings;
}

static const Standing *choose(Canvas *canvas, const Standings *standings)
{
    const char *wanted = canvas->options->highlight;
    Strings names = {0};
    LIST_EACH (standing, *standings) {
        if (wanted ? text_equal(standing->name, wanted) : standings->count == 1) {
            return standing;
        }
        LIST_PUSH(canvas->arena, names, standing->name);
    }
    diagnostics_report(canvas->diagnostics, NULL, RULE_CONFIG_FIGURE,
                       names.count > 0 ? "a badge needs a \"subject\" that is one of: %s"
                                       : "a badge needs inputs that hold a score%s",
                       say_list(&canvas->voice, &names, MOST_SUGGESTED, ", "));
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

static bool draw_badge(Canvas *canvas, const Dataset *dataset)
{
    const Standings standings = find_standings(canvas, dataset);
    const Standing *standing = choose(canvas, &standings);
    if (!standing) {
        return false;
    }
    const Styles *styles = &canvas->styles;
    Scene *scene = canvas->scene;
    scene->title = canvas->options->title ? canvas->options->title : standing->name;
    scene->description =
        standing->text ? standing->text : say_status(&canvas->voice, STATUS_NOT_RUN);
    scene->width = 0;
    scene->height = HEIGHT;

    const Fit fit = canvas_fit(canvas, styles->detail, WIDEST_LABEL);
    const Colour fill = colour_of(canvas->colours, standing->verdict);
    const char *tooltip = arena_printf(canvas->arena, "%s: %s", standing->name, scene->description);
    canvas_mark(canvas, standing->name, NULL,
                standing->value.present ? STATUS_MEASURED : STATUS_NOT_RUN, standing->value,
                &(Strings){&tooltip, .count = 1});
    add_part(canvas, fit_name(&fit, scene->title), styles->detail, &canvas->colours->muted);
    add_part(canvas, scene->description, standing->text ? styles->symbol : styles->detail,
             standing->text ? &fill : NULL);
    scene_end(scene);
    return true;
}

const Chart badge_chart = {"badge", PART_ANY, "scores", draw_badge};
