/* The key to a chart's statuses and colours, flowing over as many lines as it takes. */
#ifndef PLOT_LEGEND_H
#define PLOT_LEGEND_H

#include "plot/canvas.h"

typedef enum {
    KEY_STATUS,
    KEY_FLAKY,
    KEY_COLOUR,
    KEY_SYMBOL,
    KEY_HEAT, /* the theme's scale, unless it has a palette */
} KeyKind;

typedef struct {
    KeyKind kind;
    const char *label;
    Status status;
    const char *text; /* on a status's swatch; may be NULL */
    Colour colour;
    const Palette *palette;
    size_t symbol; /* as marks_draw_symbol numbers them */
} Key;

typedef LIST(Key) Legend;

void legend_draw(Canvas *canvas, const Legend *legend);

#endif
