/* Scenes through cairo's own vector surfaces. The result is empty if cairo fails. */
#ifndef OUTPUT_VECTOR_H
#define OUTPUT_VECTOR_H

#include "base/text.h"
#include "scene/scene.h"

#define POINTS_PER_PIXEL 0.75

/* A page for each scene, dated by SOURCE_DATE_EPOCH or the data, never by the clock. */
Bytes vector_pdf(Arena *arena, const Scenes *pages);

/* It has no titles and no data attributes, and its bytes depend on cairo's version. */
Bytes vector_svg(Arena *arena, const Scene *scene);

#endif
