/* A scene as a PNG: drawn by cairo, compressed by libdeflate, which is much faster. */
#ifndef OUTPUT_PNG_H
#define OUTPUT_PNG_H

#include "base/text.h"
#include "scene/scene.h"

enum {
    PNG_LONGEST_SIDE = 32767, /* cairo's limit */
};

/* Neither side may come to more than PNG_LONGEST_SIDE. Empty if there is not the memory. */
Bytes png_encode(Arena *arena, const Scene *scene, double scale);

/* As a chunk that says where the picture came from. */
void png_append_text(GString *png, const char *text);

#endif
