/* Columns of text at the right of a chart's rows, each as wide as what it holds. */
#ifndef PLOT_COLUMNS_H
#define PLOT_COLUMNS_H

#include "plot/canvas.h"

typedef struct {
    const char *header; /* may be NULL */
    Style style;
    bool is_badge;
    bool is_optional; /* gives way when the plot would be too narrow */
    Strings cells;    /* one for each row; NULL where there is nothing */
    double right;
    double width; /* 0 if it is not shown */
} Column;

typedef struct {
    Column *items;
    size_t count;
} Columns;

#define COLUMNS_OF(array) ((Columns){array, G_N_ELEMENTS(array)})

/* Places those that hold something against `right`, and returns where a plot from `left` ends. */
double columns_place(const Canvas *canvas, Columns columns, double left, double right);

/* Adds a header band, if any column has a header. */
void columns_draw_headers(Canvas *canvas, Columns columns);
void columns_draw_headers_at(const Canvas *canvas, Columns columns, double middle);

void columns_draw_row(const Canvas *canvas, Columns columns, size_t row, double middle);

#endif
