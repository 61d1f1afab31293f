#include "report/report_charts.h"

#include "scene/geometry.h"

#include <string.h>

enum {
    MOST_INLINE_ITEMS = 20000 /* about a megabyte of SVG */
};

static const double widths[BREADTH_COUNT] = {CHART_DEFAULT_WIDTH, 480};

static bool draw(const ReportCharts *report_charts, Figure *figure)
{
    RenderContext render = report_charts->render;
    ViewOptions options = figure->plan.options;
    for (Shade shade = SHADE_LIGHT; shade < SHADE_COUNT; shade++) {
        for (Breadth breadth = BREADTH_WIDE; breadth < BREADTH_COUNT; breadth++) {
            const Scene *first = figure->scenes[SHADE_LIGHT][BREADTH_WIDE];
            if (breadth == BREADTH_NARROW && first && first->items.count > MOST_INLINE_ITEMS) {
                continue;
            }
            Theme theme = *report_charts->themes[shade];
            theme.lengths.margin =
                breadth == BREADTH_WIDE ? theme.lengths.margin : theme.lengths.gap;
            render.theme = &theme;
            options.canvas.width = widths[breadth];
            figure->scenes[shade][breadth] =
                view_draw(figure->plan.chart, &render, &figure->plan.dataset, &options);
            if (!figure->scenes[shade][breadth]) {
                return false;
            }
            /* The other three would only repeat what the first had to say. */
            render.diagnostics = diagnostics_new(render.arena);
        }
    }
    geometry_warn(figure->scenes[SHADE_LIGHT][BREADTH_WIDE], report_charts->render.diagnostics);
    return true;
}

/* Returns the first file's path. */
static const char *export(const RenderContext *render, const Figure *figure, Shade shade,
                          PictureFormat format, Outputs *outputs)
{
    const char *path =
        arena_printf(render->arena, "charts/%s%s%s", figure->plan.name,
                     shade == SHADE_DARK ? "-dark" : "", picture_writers[format].extension);
    Pictures pictures = {0};
    picture_plan(render->arena, &pictures, figure->scenes[shade][BREADTH_WIDE], path,
                 &picture_writers[format], &(PictureOptions){.scale = PICTURE_DEFAULT_SCALE},
                 render->diagnostics);
    LIST_EACH (picture, pictures) {
        const Bytes content = picture_encode(render->arena, picture, render->diagnostics);
        LIST_PUSH(render->arena, *outputs, (Output){picture->path, content});
    }
    return pictures.count > 0 ? pictures.items[0].path : path;
}

static const char *own_title(const Figure *figure)
{
    return figure->scenes[SHADE_LIGHT][BREADTH_WIDE]->title;
}

static void give_titles(Arena *arena, Figures *figures)
{
    GHashTable *seen = arena_table(arena);
    GHashTable *shared = arena_table(arena);
    LIST_EACH (figure, *figures) {
        if (!g_hash_table_add(seen, (char *)own_title(figure))) {
            g_hash_table_add(shared, (char *)own_title(figure));
        }
    }
    LIST_EACH (figure, *figures) {
        const char *hyphen = strchr(figure->plan.name, '-');
        figure->title = hyphen && g_hash_table_contains(shared, own_title(figure))
                            ? arena_printf(arena, "%s (%s)", own_title(figure), hyphen + 1)
                            : own_title(figure);
    }
}

static void warn_of_unused_axes(const ChartPlans *plans, Selection unused, Diagnostics *diagnostics)
{
    LIST_EACH (plan, *plans) {
        const Selection *used = &plan->options.selection;
        unused.x = plan->chart->options & TAKES_X && used->x ? NULL : unused.x;
        unused.series = plan->chart->options & TAKES_TIMINGS && used->series ? NULL : unused.series;
    }
    if (unused.y && unused.x) {
        diagnostics_report(diagnostics, NULL, RULE_OPTION_UNUSED,
                           "--x and --y change nothing: no report has both \"%s\" and \"%s\"",
                           unused.x, unused.y);
    }
    const char *parameter = unused.x && !unused.y ? unused.x : unused.series;
    if (parameter) {
        diagnostics_report(diagnostics, NULL, RULE_OPTION_UNUSED,
                           "--%s changes nothing: no report has the parameter \"%s\"",
                           parameter == unused.x ? "x" : "series", parameter);
    }
}

Figures report_charts_draw(const ReportCharts *report_charts, const Dataset *dataset,
                           Outputs *outputs)
{
    const RenderContext *render = &report_charts->render;
    const ChartPlans plans = chart_plans(render->arena, dataset, &report_charts->options);
    warn_of_unused_axes(&plans, report_charts->options.selection, render->diagnostics);
    Figures figures = {0};
    LIST_EACH (plan, plans) {
        report_charts->progress("Drawing charts", figures.count, plans.count);
        Figure figure = {.plan = *plan};
        if (!draw(report_charts, &figure)) {
            continue;
        }
        for (PictureFormat format = PICTURE_SVG; format < PICTURE_FORMAT_COUNT; format++) {
            figure.files[format] = export(render, &figure, SHADE_LIGHT, format, outputs);
        }
        figure.dark_file = export(render, &figure, SHADE_DARK, PICTURE_SVG, outputs);
        LIST_PUSH(render->arena, figures, figure);
    }
    give_titles(render->arena, &figures);
    return figures;
}
