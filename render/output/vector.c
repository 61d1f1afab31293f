/* Scenes through cairo's own vector surfaces. */

#include "base/timestamp.h"
#include "base/version.h"
#include "output/painter.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>

static cairo_status_t collect(void *out, const unsigned char *data, unsigned int size)
{
    g_string_append_len(out, (const char *)data, size);
    return CAIRO_STATUS_SUCCESS;
}

static Bytes finish(cairo_t *cairo, cairo_surface_t *surface, GString *out)
{
    const bool was_drawn = cairo_status(cairo) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cairo);
    cairo_surface_finish(surface);
    if (!was_drawn || cairo_surface_status(surface) != CAIRO_STATUS_SUCCESS) {
        g_string_truncate(out, 0);
    }
    cairo_surface_destroy(surface);
    return bytes_of(out);
}

static void describe(Arena *arena, cairo_surface_t *surface, const Scene *scene)
{
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE,
                                   text_printable(arena, scene->title));
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_SUBJECT,
                                   text_printable(arena, scene->description));
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR,
                                   "Proofsheet " PROOFSHEET_VERSION);
    cairo_pdf_surface_set_metadata(
        surface, CAIRO_PDF_METADATA_CREATE_DATE,
        timestamp_format(arena, timestamp_of_output(scene->date), "%FT%TZ"));
}

Bytes vector_pdf(Arena *arena, const Scenes *pages)
{
    GString *out = arena_string(arena);
    cairo_surface_t *surface = cairo_pdf_surface_create_for_stream(collect, out, 1, 1);
    describe(arena, surface, pages->items[0]);
    cairo_t *cairo = cairo_create(surface);
    LIST_EACH (page, *pages) {
        cairo_pdf_surface_set_size(surface, (*page)->width * POINTS_PER_PIXEL,
                                   (*page)->height * POINTS_PER_PIXEL);
        cairo_identity_matrix(cairo);
        cairo_scale(cairo, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
        painter_draw(cairo, *page, LETTERING_FONTS);
        cairo_show_page(cairo);
    }
    return finish(cairo, surface, out);
}

Bytes vector_svg(Arena *arena, const Scene *scene)
{
    GString *out = arena_string(arena);
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(collect, out, scene->width, scene->height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    cairo_t *cairo = cairo_create(surface);
    painter_draw(cairo, scene, LETTERING_FONTS);
    return finish(cairo, surface, out);
}
