/* The three parts of the compare chart. Each adds its bands to the canvas. */
#ifndef VIEWS_COMPARE_COMPARE_H
#define VIEWS_COMPARE_COMPARE_H

#include "plot/columns.h"
#include "plot/frame.h"
#include "views/compare/compare_text.h"
#include "views/view.h"

/* A diff, and the rows of it that are drawn. */
typedef struct {
    const Diff *diff;
    const DiffRows *rows; /* timings end with their mean */
    const char *heading;  /* NULL if it is the only one */
} Panel;

typedef LIST(Panel) Panels;

/* A pair of bars for each diff of scores. */
void compare_draw_passes(Canvas *canvas, const Panels *panels);

/* Each check's old and new status. Adds the statuses that appear to the legend. */
void compare_draw_checks(Canvas *canvas, const Panels *panels, Only only, Legend *legend);

/* A dot for each ratio, on one axis round 1. */
void compare_draw_ratios(Canvas *canvas, const Panels *panels, bool names_metrics, Legend *legend);

/* What the parts share. */

/* Adds a band with the panel's heading, if it has one. */
void compare_draw_heading(Canvas *canvas, const Panel *panel, Colour colour);

/* Adds a line with the paired difference, if the diff has one. */
void compare_draw_overall(Canvas *canvas, const Diff *diff);

/* For the word that says how it changed. */
Style compare_change_style(const Canvas *canvas, const Delta *delta);

/* A mark's title. */
const char *compare_describe(const Canvas *canvas, const Diff *diff, const Delta *delta);

/* The names at the left of some panels' rows: a category, where it begins, and a label. */
typedef struct {
    Strings categories; /* one for each row, through all the panels */
    RowLabels labels;
    double labels_left;
} RowNames;

RowNames compare_fit_names(const Canvas *canvas, const Panels *panels, double room);

/* Adds a band for the row, with the highlight if that names it. */
Rect compare_open_row(Canvas *canvas, const RowNames *names, size_t row, const Delta *delta);

void compare_draw_names(const Canvas *canvas, const RowNames *names, size_t row, Rect band);

#endif
