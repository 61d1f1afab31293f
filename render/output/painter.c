#include "output/painter.h"

static void set_colour(cairo_t *cairo, Colour colour)
{
    cairo_set_source_rgb(cairo, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0);
}

/* From where SVG starts a rectangle, and the same way round, so that the dashes agree. */
static void trace_box(cairo_t *cairo, Rect rect, double radius)
{
    if (radius == 0) {
        cairo_rectangle(cairo, rect.x, rect.y, rect.width, rect.height);
        return;
    }
    const double left = rect.x + radius;
    const double right = rect.x + rect.width - radius;
    const double top = rect.y + radius;
    const double bottom = rect.y + rect.height - radius;
    cairo_move_to(cairo, left, rect.y);
    cairo_arc(cairo, right, top, radius, -G_PI_2, 0);
    cairo_arc(cairo, right, bottom, radius, 0, G_PI_2);
    cairo_arc(cairo, left, bottom, radius, G_PI_2, G_PI);
    cairo_arc(cairo, left, top, radius, G_PI, 3 * G_PI_2);
    cairo_close_path(cairo);
}

static void draw_box(cairo_t *cairo, const Box *box)
{
    trace_box(cairo, box->rect, box->radius);
    if (box->stroke == 0) {
        cairo_fill(cairo);
        return;
    }
    cairo_set_line_width(cairo, box->stroke);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_BUTT);
    cairo_set_dash(cairo, &box->dash, box->dash > 0, 0);
    cairo_stroke(cairo);
}

static void draw_stroke(cairo_t *cairo, const Stroke *stroke)
{
    for (size_t i = 0; i < stroke->count; i++) {
        cairo_line_to(cairo, stroke->points[i].x, stroke->points[i].y);
    }
    cairo_set_line_width(cairo, stroke->width);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_dash(cairo, NULL, 0, 0);
    cairo_stroke(cairo);
}

static void trace_glyph(cairo_t *cairo, const Glyph *glyph)
{
    const double x = glyph->origin.x;
    const double y = glyph->origin.y;
    LIST_EACH (segment, glyph->outline->segments) {
        const Point to = {x + segment->to.x, y + segment->to.y};
        if (segment->kind == SEGMENT_MOVE) {
            cairo_move_to(cairo, to.x, to.y);
        } else if (segment->kind == SEGMENT_LINE) {
            cairo_line_to(cairo, to.x, to.y);
        } else if (segment->kind == SEGMENT_CLOSE) {
            cairo_close_path(cairo);
        } else {
            Point controls[2];
            segment_cubic_controls(segment, controls);
            cairo_curve_to(cairo, x + controls[0].x, y + controls[0].y, x + controls[1].x,
                           y + controls[1].y, to.x, to.y);
        }
    }
}

static void draw_text(cairo_t *cairo, const Text *text, Lettering lettering)
{
    cairo_save(cairo);
    cairo_translate(cairo, text->origin.x, text->origin.y);
    if (text->slanted) {
        cairo_rotate(cairo, SLANT_DEGREES * G_PI / 180);
    }
    if (lettering == LETTERING_FONTS) {
        cairo_scale(cairo, text->size / TYPESET_PIXELS, text->size / TYPESET_PIXELS);
        pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(text->line->layout, 0));
    } else {
        cairo_scale(cairo, text->size / UNITS_PER_EM, text->size / UNITS_PER_EM);
        LIST_EACH (glyph, text->line->glyphs) {
            trace_glyph(cairo, glyph);
            cairo_fill(cairo);
        }
    }
    cairo_restore(cairo);
}

void painter_draw(cairo_t *cairo, const Scene *scene, Lettering lettering)
{
    set_colour(cairo, scene->background);
    cairo_paint(cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    LIST_EACH (item, scene->items) {
        set_colour(cairo, item->colour);
        cairo_new_path(cairo);
        if (item->kind == ITEM_BOX) {
            draw_box(cairo, &item->box);
        } else if (item->kind == ITEM_STROKE) {
            draw_stroke(cairo, &item->stroke);
        } else if (item->kind == ITEM_TEXT) {
            draw_text(cairo, &item->text, lettering);
        }
    }
}
