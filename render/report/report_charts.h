/* A bundle's charts, each drawn light and dark, for a page and for a phone. */
#ifndef REPORT_REPORT_CHARTS_H
#define REPORT_REPORT_CHARTS_H

#include "base/atomic_write.h"
#include "base/progress.h"
#include "output/picture.h"
#include "views/chart_plan.h"

typedef enum {
    SHADE_LIGHT,
    SHADE_DARK,
    SHADE_COUNT,
} Shade;

typedef enum {
    BREADTH_WIDE,
    BREADTH_NARROW,
    BREADTH_COUNT,
} Breadth;

typedef struct {
    ChartPlan plan;
    const char *title;                               /* no other figure's */
    const Scene *scenes[SHADE_COUNT][BREADTH_COUNT]; /* a huge chart has no narrow ones */
    const char *dark_file;
    const char *files[PICTURE_FORMAT_COUNT]; /* the light ones; of numbered PNGs, the first */
} Figure;

typedef LIST(Figure) Figures;

typedef struct {
    RenderContext render; /* with the light theme */
    const Theme *themes[SHADE_COUNT];
    Progress *progress;
    ViewOptions options; /* for whichever charts they suit */
} ReportCharts;

/* Appends the files of charts/ to `outputs`. Failures are in the render context's diagnostics. */
Figures report_charts_draw(const ReportCharts *report_charts, const Dataset *dataset,
                           Outputs *outputs);

#endif
