/* The compression of PNG and PDF. */
#ifndef OUTPUT_DEFLATE_H
#define OUTPUT_DEFLATE_H

#include "base/text.h"

/* As a zlib stream. Level 1 is the fastest, and 6 the usual. */
Bytes deflate_bytes(Arena *arena, Bytes raw, int level);

#endif
