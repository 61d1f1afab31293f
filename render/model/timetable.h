/* Workloads by series: several timing reports side by side, with repeats pooled. */
#ifndef MODEL_TIMETABLE_H
#define MODEL_TIMETABLE_H

#include "model/selection.h"
#include "model/statistics.h"
#include "model/timing.h"

typedef struct {
    Workload pooled;
    Spread time;
    Measure metric; /* the median */
    size_t runs;
} TimeCell;

typedef struct {
    const char *label;            /* the series' name, with what tells it from a namesake */
    LIST(const Series *) repeats; /* at least one */
    const Series *series;         /* the first of them */
} TimeColumn;

typedef struct {
    const char *id;
    const char *label; /* unique */
    TimeCell *cells;   /* one for each column */
} TimeRow;

typedef struct {
    LIST(TimeColumn) columns;
    LIST(TimeRow) rows;
    size_t left_out; /* rows */
    Timings timings; /* in the order of the columns */
    Contrast environments;
    Quantity quantity; /* the first timing's; the loader refuses unlike ones */
} Timetable;

/*
 * Rows keep the fullest series' order, unless the selection asks for names, or for scores when
 * every timing is `slowest_first`.
 */
const Timetable *timetable_build(Arena *arena, const Timings *timings, const Selection *selection);

/* What the ratios refer to; NULL if there are none, or they refer to different things. */
const char *timetable_baseline(const Timetable *table);

#endif
