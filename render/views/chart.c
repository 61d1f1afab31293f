#include "views/chart.h"

#include "model/comparison.h"
#include "plot/canvas.h"

const Chart chart_table[] = {
    {"leaderboard", PART_RANKING, "a source review or a table of numbers", draw_leaderboard},
    {"matrix", PART_RUNS, "run or test reports", draw_matrix},
    {"live", PART_RUNS, "run or test reports", draw_live},
    {"perf", PART_TIMING, "timings", draw_perf},
    {"compare", PART_COMPARABLE, COMPARISON_NEEDS, draw_compare},
    {0},
};

const Chart *chart_named(const char *name)
{
    const Chart *chart = chart_table;
    while (chart->name && !text_equal(chart->name, name)) {
        chart++;
    }
    return chart->name ? chart : NULL;
}

const Chart *chart_usual(const Dataset *dataset)
{
    const Chart *chart = chart_table;
    while (chart->name && dataset_count(dataset, chart->part) == 0) {
        chart++;
    }
    return chart->name ? chart : NULL;
}

const Scene *chart_draw(const Chart *chart, const RenderContext *render, const Dataset *dataset,
                        const ChartOptions *options)
{
    Canvas canvas = canvas_new(render, options);
    return chart->draw(&canvas, dataset) ? canvas.scene : NULL;
}
