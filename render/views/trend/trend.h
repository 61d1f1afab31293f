/* What the chart and the tables of a history share, and the chart's panels. */
#ifndef VIEWS_TREND_TREND_H
#define VIEWS_TREND_TREND_H

#include "plot/frame.h"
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

/* One trend as a small plot. */
typedef struct {
    Canvas *canvas;
    const Timeline *timeline;
    const Trend *trend;
    const char *name; /* fitted to its width */
    bool names_metric;
    double indent; /* of the plot; the widest of trend_panel_indent, so that all line up */
    size_t lanes;  /* of labels; the most of trend_panel_lanes in its row */
    Rect rect;
} TrendPanel;

/* Each of these needs only what is set before it in the struct, and the width. */
double trend_panel_indent(const TrendPanel *panel);
size_t trend_panel_lanes(const TrendPanel *panel);

/* All but the plot itself. */
double trend_panel_trim(const TrendPanel *panel);

void trend_panel_draw(const TrendPanel *panel);

/* What stands for such a change, or for a change of environment if `shift` is NULL. */
Key trend_panel_key(const Canvas *canvas, const Shift *shift);

#endif
