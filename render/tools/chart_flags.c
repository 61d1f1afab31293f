#include "tools/chart_flags.h"

void chart_flags_add(Arena *arena, Options *options, ChartRequest *request, const Chart *chart)
{
    request->theme = "light";
    request->picture.scale = PICTURE_DEFAULT_SCALE;
    ChartOptions *own = &request->chart;
    const Offer offers[] = {
        {NULL,
         {"theme", "light|dark|FILE", "colours and lengths (default: light)", OPTION_TEXT,
          .text = &request->theme}},
        {NULL, {"title", "TEXT", "in place of the chart's own", OPTION_TEXT, .text = &own->title}},
        {NULL,
         {"subtitle", "TEXT", "in place of the chart's own", OPTION_TEXT, .text = &own->subtitle}},
        {NULL,
         {"note", "TEXT", "a further footnote; repeatable", OPTION_TEXTS, .texts = &own->notes}},
        {NULL,
         {"width", "PIXELS", "the height follows the data (default: 880)", OPTION_COUNT,
          .count = &own->width, .low = CHART_LEAST_WIDTH, .high = CHART_MOST_WIDTH}},
        {NULL,
         {"scale", "FACTOR", "a PNG's pixels to each of the chart's (default: 2)", OPTION_NUMBER,
          .number = &request->picture.scale, .low = 0.1, .high = 16}},
        {NULL,
         {"svg-backend", SVG_BACKEND_CHOICES, "cairo's own SVG has no titles or data attributes",
          OPTION_CHOICE, .choice = &request->picture.svg_backend}},
        {NULL,
         {"highlight", "NAME", "pick out one subject or row", OPTION_TEXT,
          .text = &own->highlight}},
        {"leaderboard live ",
         {"breakdown", NULL, "split each score by category", OPTION_FLAG, .flag = &own->breakdown}},
        {"matrix ",
         {"scale-each", NULL, "colour each measure of a numeric table by its own range",
          OPTION_FLAG, .flag = &own->scale_each}},
        {"perf ",
         {"axis", AXIS_CHOICES, "bars on a linear axis, or dots on a log one", OPTION_CHOICE,
          .choice = &own->axis}},
    };
    const char *kind = chart ? chart->name : NULL;
    offers_add(arena, options, offers, G_N_ELEMENTS(offers), kind);
    select_flags_add(arena, options, &request->select, kind);
}
