/* A scene as SVG that needs no font, with a title and data attributes on each mark. */
#ifndef OUTPUT_SVG_H
#define OUTPUT_SVG_H

#include "base/sink.h"
#include "base/text.h"
#include "scene/scene.h"

/* Ids start with `prefix`, which keeps them apart where several pictures share a page. */
void svg_write(Sink *sink, const Scene *scene, const char *prefix);

#endif
