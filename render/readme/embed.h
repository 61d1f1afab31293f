/* The HTML that shows a chart in a Markdown document. */
#ifndef README_EMBED_H
#define README_EMBED_H

#include "output/picture.h"

/* A chart in each of its themes. The first is shown unless the reader prefers another's scheme. */
typedef LIST(Pictures) Variants;

/* Where the pictures' addresses start. */
typedef struct {
    const char *folder;
    const char *url; /* of that folder; NULL leaves the addresses relative */
} AddressBase;

const char *embed_pictures(Arena *arena, const Variants *variants, const AddressBase *base);

#endif
