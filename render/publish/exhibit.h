/*
 * The charts that a mixed set of reports calls for. Reports that belong on one axis are drawn
 * together; the rest get a chart each.
 */
#ifndef PUBLISH_EXHIBIT_H
#define PUBLISH_EXHIBIT_H

#include "charts/chart.h"

typedef struct {
    const char *name; /* unique, and fit for a file's: "matrix", or "matrix-junit" */
    const Chart *chart;
    Dataset dataset;      /* the reports that it draws */
    ChartOptions options; /* what keeps it to a size that can be taken in */
} Exhibit;

typedef LIST(Exhibit) Exhibits;

/* In the order in which a reader would want them. */
Exhibits exhibits_plan(Arena *arena, const Dataset *dataset);

#endif
