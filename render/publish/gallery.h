/* A bundle's charts, each drawn light and dark, for a page and for a phone. */
#ifndef PUBLISH_GALLERY_H
#define PUBLISH_GALLERY_H

#include "base/progress.h"
#include "base/writer.h"
#include "output/picture.h"
#include "publish/exhibit.h"

typedef enum {
    SHADE_LIGHT,
    SHADE_DARK,
    SHADE_COUNT,
} Shade;

typedef enum {
    BREADTH_WIDE,
    BREADTH_NARROW,
    BREADTH_COUNT,
} Breadth;

typedef struct {
    Exhibit exhibit;
    const char *title;                               /* no other figure's */
    const Scene *scenes[SHADE_COUNT][BREADTH_COUNT]; /* a huge chart has no narrow ones */
    const char *dark_file;
    const char *files[PICTURE_FORMAT_COUNT]; /* the light ones; of numbered PNGs, the first */
} Figure;

typedef LIST(Figure) Figures;

typedef struct {
    Studio studio; /* with the light theme */
    const Theme *themes[SHADE_COUNT];
    Progress *progress;
} Gallery;

/* Appends the files of charts/ to `outputs`. Failures are in the studio's diagnostics. */
Figures gallery_hang(const Gallery *gallery, const Dataset *dataset, Outputs *outputs);

#endif
