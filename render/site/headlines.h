/* The few numbers that a site opens with. Each is one that a figure shows. */
#ifndef SITE_HEADLINES_H
#define SITE_HEADLINES_H

#include "site/report_charts.h"

typedef struct {
    const DrawnFigure *figure;
    const char *label;  /* what it is of */
    const char *value;  /* "95" */
    const char *name;   /* whose or what it is; may be NULL */
    const char *detail; /* its basis; may be NULL */
    Status status;      /* of what it counts; measured if it is neither good nor bad */
} Headline;

typedef LIST(Headline) Headlines;

/* At most four: failures, the first of each figure, then the second of each, and so on. */
Headlines headlines_choose(const TextContext *context, const DrawnFigures *figures);

#endif
