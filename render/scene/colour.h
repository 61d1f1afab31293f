/* Opaque sRGB colours. */
#ifndef SCENE_COLOUR_H
#define SCENE_COLOUR_H

#include "base/list.h"

typedef struct {
    uint8_t red;
    uint8_t green;
    uint8_t blue;
} Colour;

typedef LIST(Colour) Palette;

/* What WCAG asks of small text. */
#define COLOUR_LEAST_CONTRAST 4.5

/* From "#rrggbb", which the caller has checked. */
Colour colour_parse(const char *hex);

/* 0xRRGGBB */
unsigned colour_number(Colour colour);

/* WCAG's ratio, from 1 to 21. */
double colour_contrast(Colour left, Colour right);

/* The colour that lies a `share`, from 0 to 1, of the way through the palette. */
Colour palette_blend(const Palette *palette, double share);

/* The palette's colours in turn, starting again after the last. */
Colour palette_pick(const Palette *palette, size_t index);

#endif
