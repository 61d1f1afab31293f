/* The two sets of fonts that pango shapes with: the bundled ones alone, or the host's as well. */
#ifndef SCENE_FONTS_H
#define SCENE_FONTS_H

#include "base/diagnostics.h"

#include <pango/pangocairo.h>

typedef enum {
    FACE_REGULAR,
    FACE_BOLD,
    FACE_COUNT,
} Face;

const char *fonts_path(Arena *arena, Face face);

/* Independent of the host and the environment. NULL, with a diagnostic, if a file is missing. */
PangoContext *fonts_bundled(Arena *arena, Diagnostics *diagnostics);

/* Slow to make, and what it shapes depends on the machine. Call fonts_bundled first. */
PangoContext *fonts_with_host(Arena *arena);

#endif
