/* The labels at the left of a plot's rows: wrapped where two lines will do, else shortened. */
#ifndef PLOT_ROW_LABELS_H
#define PLOT_ROW_LABELS_H

#include "plot/canvas.h"

/* The lines of each label. */
Strings *row_labels_wrap(const Fit *fit, const Strings *labels);

/* The same for names, which keep to one line unless the chart is narrow. */
Strings *row_labels_fit(const Canvas *canvas, const Fit *fit, const Strings *names);

double row_labels_width(const Canvas *canvas, const Strings *wrapped, size_t count, Style style);

/* The height that a label's further lines add to its row. */
double row_labels_extra(const Strings *lines, Style style);

#endif
