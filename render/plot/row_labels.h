/* The labels at the left of a plot's rows: wrapped where two lines will do, else shortened. */
#ifndef PLOT_ROW_LABELS_H
#define PLOT_ROW_LABELS_H

#include "plot/canvas.h"

/* The lines of each label. */
Strings *row_labels_wrap(const Fit *fit, const Strings *labels);

/* In the canvas's style for labels. */
double row_labels_width(const Canvas *canvas, const Strings *wrapped, size_t count);

#endif
