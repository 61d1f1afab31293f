/* A scene as an opaque PNG: drawn by cairo, compressed by libdeflate, which is much faster. */
#ifndef OUTPUT_PNG_H
#define OUTPUT_PNG_H

#include "base/text.h"
#include "scene/scene.h"

enum {
    PNG_LONGEST_SIDE = 32767, /* cairo's limit */
    PNG_CHUNK_HEAD = 8,       /* the bytes before a chunk's data, and after it */
    PNG_CHUNK_TAIL = 4,
};

/* Neither side may come to more than PNG_LONGEST_SIDE. Empty if there is not the memory. */
Bytes png_encode(Arena *arena, const Scene *scene, double scale);

void png_append_chunk(GString *png, const char *type, Bytes data);

#endif
