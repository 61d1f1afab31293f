/* What stands round every chart: the title above, the legend and the notes below. */
#ifndef PLOT_FRAME_H
#define PLOT_FRAME_H

#include "plot/legend.h"

void frame_open(Canvas *canvas, const Caption *caption);

/* Completes the scene. `legend` may be NULL. */
void frame_close(Canvas *canvas, const Caption *caption, const Legend *legend);

/* Says that there are no rows, where they would have been. */
void frame_nothing(Canvas *canvas);

/* Whether --highlight names this: all of it, or the part after its owner's slash. */
bool frame_is_highlighted(Canvas *canvas, const char *name);

/* Draws the band behind a highlighted row. */
void frame_highlight(const Canvas *canvas, Rect row);

#endif
