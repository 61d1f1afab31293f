/* Scenes as the pages of one PDF, with bookmarks, links and attachments. libharu writes it. */
#ifndef OUTPUT_BOOKLET_H
#define OUTPUT_BOOKLET_H

#include "base/moment.h"
#include "base/writer.h"
#include "scene/scene.h"

/* Pages count from 0, and lengths are a scene's. */
typedef struct {
    size_t page;
    double y;
} Spot;

typedef struct {
    const char *title;
    Spot spot;
    bool is_minor; /* it belongs under the last one that is not */
} Bookmark;

typedef struct {
    size_t page;
    Rect rect;
    const char *url; /* NULL if it leads to `spot` */
    Spot spot;
} Link;

typedef struct {
    const char *title;
    Moment date;
    LIST(Scene *) pages;
    LIST(Bookmark) bookmarks;
    LIST(Link) links;
    Outputs attachments;
} Booklet;

/* Empty, with a diagnostic, if the library fails. */
Bytes booklet_encode(Arena *arena, const Booklet *booklet, Diagnostics *diagnostics);

#endif
