/* Workloads by series: several timing reports side by side, with repeats pooled. */
#ifndef MODEL_TIMETABLE_H
#define MODEL_TIMETABLE_H

#include "base/diagnostics.h"
#include "model/selection.h"
#include "model/timing.h"
#include "stats/summary.h"

typedef struct {
    Workload pooled;
    Summary time;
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
    size_t left_out; /* rows, by --top */
    size_t hidden;   /* rows, by --filter */
    Selection selection;
    /* What the ratios refer to; NULL if there are none, or they refer to different things. */
    const char *baseline;
    bool is_rebased; /* the ratios are to the selection's baseline, not those that were stated */
    Timings timings; /* in the order of the columns */
    EnvironmentDiff environments;
    Quantity quantity; /* the first timing's; the loader refuses unlike ones */
} Timetable;

/*
 * Rows keep the fullest series' order, unless the selection asks for names, or for scores when
 * every timing is `slowest_first`.
 */
const Timetable *timetable_build(Arena *arena, const Timings *timings, const Selection *selection);

/* False, with a diagnostic, if the selection asked for a baseline that is not there. */
bool timetable_check_baseline(Arena *arena, const Timetable *table, Diagnostics *diagnostics);

/* As data-status has it. */
Status time_cell_status(const TimeCell *cell);

#endif
