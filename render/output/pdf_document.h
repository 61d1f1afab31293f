/* Scenes as the pages of one PDF, with bookmarks, links and attachments. libharu writes it. */
#ifndef OUTPUT_PDF_DOCUMENT_H
#define OUTPUT_PDF_DOCUMENT_H

#include "base/atomic_write.h"
#include "base/timestamp.h"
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
    Timestamp date;
    LIST(Scene *) pages;
    LIST(Bookmark) bookmarks;
    LIST(Link) links;
    Outputs attachments;
} PdfDocument;

/* Empty, with a diagnostic, if the library fails. */
Bytes pdf_document_encode(Arena *arena, const PdfDocument *document, Diagnostics *diagnostics);

#endif
