/*
 * The charts that a mixed set of reports calls for. Reports that belong on one axis are drawn
 * together; the rest get a chart each.
 */
#ifndef VIEWS_CHART_PLAN_H
#define VIEWS_CHART_PLAN_H

#include "views/view.h"

typedef struct {
    const char *name; /* unique, and fit for a file's: "matrix", or "matrix-junit" */
    const View *chart;
    Dataset dataset;     /* the reports that it draws */
    ViewOptions options; /* what keeps it to a size that can be taken in */
} ChartPlan;

typedef LIST(ChartPlan) ChartPlans;

/* In the order in which a reader would want them. `options` apply to those that they suit. */
ChartPlans chart_plans(Arena *arena, const Dataset *dataset, const ViewOptions *options);

#endif
