/* How a status looks: filled if it was measured, dashed if not, and with a symbol of its own. */
#ifndef PLOT_SWATCH_H
#define PLOT_SWATCH_H

#include "plot/canvas.h"

/* `text` may be NULL. It goes beside the symbol, if there is room. */
void swatch_status(const Canvas *canvas, Rect rect, Status status, const char *text);

/* Over a swatch: the folded corner that marks it as flaky. */
void swatch_flaky(const Canvas *canvas, Rect rect);

/* A fill with `text` on it, if that fits. */
void swatch_plain(const Canvas *canvas, Rect rect, Colour fill, const char *text);

/* The width that a swatch needs for `text` alone. */
double swatch_width(const Canvas *canvas, const char *text);

#endif
