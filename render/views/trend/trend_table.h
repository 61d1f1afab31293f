/* What the chart and the tables of a history share. */
#ifndef VIEWS_TREND_TREND_TABLE_H
#define VIEWS_TREND_TREND_TABLE_H

#include "views/trend/trend_caption.h"
#include "views/view.h"

#define TREND_NEEDS "a history, or results of several commits or dates"
#define TREND_OPTIONS                                                                              \
    (OPTIONS_FOR_ORDER | OPTIONS_FOR_FILTER | OPTIONS_FOR_PERIOD | OPTIONS_FOR_LEAST_CHANGE)

bool trends_build(Arena *arena, const ViewInput *input, Figure *figure);

/* A row for each trend: its level, its noise and how often it changed. */
void trends_tabulate(Table *table, const Figure *figure);

/* Any results can be put in the order of time. */
Suitability trend_accepts(const Report *report, const ViewOptions *options);

/* Its short name for people, and all of it for programs. `observation` may be NULL. */
TableCell commit_cell(const TextContext *context, const Timeline *timeline,
                      const SeriesPoint *observation);

/* The subject, in a column that is dropped unless there are several, and the task. */
void series_add_columns(Table *table);
void series_add_cells(Table *table, const Timeline *timeline, const Series *series);

#endif
