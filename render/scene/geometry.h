/* The back end that only measures: it finds text that a reader could not read. */
#ifndef SCENE_GEOMETRY_H
#define SCENE_GEOMETRY_H

#include "scene/scene.h"

typedef enum {
    FLAW_OUTSIDE,  /* it leaves the page */
    FLAW_OVERLAP,  /* it runs into other text */
    FLAW_COVERED,  /* a shape is drawn over it */
    FLAW_CONTRAST, /* against something that is behind it */
} FlawKind;

typedef struct {
    FlawKind kind;
    const char *text;
    const char *other; /* for an overlap */
    double contrast;
} Flaw;

typedef LIST(Flaw) Flaws;

Flaws geometry_check(Arena *arena, const Scene *scene);

const char *flaw_describe(Arena *arena, const Flaw *flaw);

/* Warns of the first flaw of each kind, and of text that the bundled fonts do not cover. */
void geometry_warn(const Scene *scene, Diagnostics *diagnostics);

#endif
