/* Draws a scene with cairo, one unit to a pixel. */
#ifndef OUTPUT_PAINTER_H
#define OUTPUT_PAINTER_H

#include "scene/scene.h"

typedef enum {
    LETTERING_OUTLINES, /* the same shapes, at the same fractions of a pixel, as in the SVG */
    LETTERING_FONTS,    /* text that can be selected and searched */
} Lettering;

void painter_draw(cairo_t *cairo, const Scene *scene, Lettering lettering);

#endif
