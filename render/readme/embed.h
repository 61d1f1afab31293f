/* The HTML that shows a chart in a Markdown document. */
#ifndef README_EMBED_H
#define README_EMBED_H

#include "output/picture.h"

/* A chart in each of its themes. The first is shown unless the reader prefers another's shade. */
typedef LIST(Pictures) Variants;

/* `document` is the path that the pictures' own are made relative to. */
const char *embed_pictures(Arena *arena, const Variants *variants, const char *document);

#endif
