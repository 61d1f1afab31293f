/* The options that say how a chart is drawn, on a command line or in proofsheet.json. */
#ifndef TOOLS_CHART_FLAGS_H
#define TOOLS_CHART_FLAGS_H

#include "output/picture.h"
#include "tools/select_flags.h"
#include "views/chart.h"

typedef struct {
    SelectRequest select;
    ChartOptions chart;
    PictureOptions picture;
    const char *theme;
} ChartRequest;

/* Sets the defaults, and adds the options that suit the chart; for NULL, those of every chart. */
void chart_flags_add(Arena *arena, Options *options, ChartRequest *request, const Chart *chart);

#endif
