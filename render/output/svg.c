#include "output/svg.h"

#include "syntax/libxml.h"

enum {
    PIXEL_PLACES = 2,
    SCALE_PLACES = 7,
};

typedef struct {
    Arena *arena;
    xmlTextWriter *xml;
    const char *prefix;
    GHashTable *glyph_ids; /* by outline */
    GString *value;        /* the attribute that is being put together */
} Svg;

static void open_element(const Svg *svg, const char *name)
{
    libxml.xmlTextWriterStartElement(svg->xml, BAD_CAST name);
}

static void close_element(const Svg *svg)
{
    libxml.xmlTextWriterEndElement(svg->xml);
}

/* One mark to a line, so that a diff shows which changed. */
static void break_line(const Svg *svg)
{
    libxml.xmlTextWriterWriteRaw(svg->xml, BAD_CAST "\n");
}

static void set(const Svg *svg, const char *name, const char *value)
{
    libxml.xmlTextWriterWriteAttribute(svg->xml, BAD_CAST name, BAD_CAST value);
}

static void set_text(const Svg *svg, const char *name, const char *text)
{
    if (text) {
        set(svg, name, text_for_markup(svg->arena, text));
    }
}

static void write_text_element(const Svg *svg, const char *name, const char *text)
{
    libxml.xmlTextWriterWriteElement(svg->xml, BAD_CAST name,
                                     BAD_CAST text_for_markup(svg->arena, text));
}

static void set_value(const Svg *svg, const char *name)
{
    set(svg, name, svg->value->str);
    g_string_truncate(svg->value, 0);
}

/* `before` may be NULL: then a space goes there, unless a minus sign can do its job. */
static void append_number(const Svg *svg, const char *before, double number, int places)
{
    g_string_append(svg->value, before ? before : number < 0 ? "" : " ");
    text_append_decimal(svg->value, number, places);
}

static void set_length(const Svg *svg, const char *name, double length)
{
    append_number(svg, "", length, PIXEL_PLACES);
    set_value(svg, name);
}

static void set_colour(const Svg *svg, const char *name, Colour colour)
{
    g_string_printf(svg->value, "#%06x", colour_number(colour));
    set_value(svg, name);
}

static void append_step(const Svg *svg, const char *command, Node from, Node to)
{
    append_number(svg, command, to.x - from.x, 0);
    append_number(svg, NULL, to.y - from.y, 0);
}

static void append_segment(const Svg *svg, const Segment *segment)
{
    const Node from = segment->from;
    const Node to = segment->to;
    switch (segment->kind) {
    case SEGMENT_MOVE:
        append_step(svg, "m", from, to);
        break;
    case SEGMENT_LINE:
        if (to.y == from.y) {
            append_number(svg, "h", to.x - from.x, 0);
        } else if (to.x == from.x) {
            append_number(svg, "v", to.y - from.y, 0);
        } else {
            append_step(svg, "l", from, to);
        }
        break;
    case SEGMENT_QUADRATIC:
        append_step(svg, "q", from, segment->controls[0]);
        append_step(svg, NULL, from, to);
        break;
    case SEGMENT_CUBIC:
        append_step(svg, "c", from, segment->controls[0]);
        append_step(svg, NULL, from, segment->controls[1]);
        append_step(svg, NULL, from, to);
        break;
    case SEGMENT_CLOSE:
        g_string_append_c(svg->value, 'z');
        break;
    }
}

/* Named after its shape, so that a new glyph does not rename the others and churn every line. */
static const char *name_glyph(const Svg *svg, GHashTable *taken)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const guint base = sizeof letters - 1;
    const guint hash = g_str_hash(svg->value->str);
    GString *reference = arena_string(svg->arena);
    g_string_printf(reference, "#%s%c", svg->prefix, letters[hash % base]);
    guint rest = hash / base;
    do {
        g_string_append_c(reference, letters[rest % base]);
        rest /= base;
    } while (g_hash_table_contains(taken, reference->str));
    g_hash_table_add(taken, reference->str);
    return reference->str;
}

static void define_glyph(const Svg *svg, const Outline *outline, GHashTable *taken)
{
    LIST_EACH (segment, outline->segments) {
        append_segment(svg, segment);
    }
    const char *reference = name_glyph(svg, taken);
    g_hash_table_insert(svg->glyph_ids, (Outline *)outline, (char *)reference);
    open_element(svg, "path");
    set(svg, "id", reference + 1);
    set_value(svg, "d");
    close_element(svg);
    break_line(svg);
}

static void define_glyphs(const Svg *svg, const Scene *scene)
{
    GHashTable *taken = arena_table(svg->arena);
    open_element(svg, "defs");
    break_line(svg);
    LIST_EACH (item, scene->items) {
        if (item->kind != ITEM_TEXT) {
            continue;
        }
        LIST_EACH (glyph, item->text.line->glyphs) {
            if (!g_hash_table_contains(svg->glyph_ids, glyph->outline)) {
                define_glyph(svg, glyph->outline, taken);
            }
        }
    }
    close_element(svg);
    break_line(svg);
}

/* A width of 0 fills. */
static void set_paint(const Svg *svg, Colour colour, double width)
{
    if (width > 0) {
        set(svg, "fill", "none");
    }
    set_colour(svg, width > 0 ? "stroke" : "fill", colour);
    if (width > 0 && width != 1) {
        set_length(svg, "stroke-width", width);
    }
}

static void open_shape(const Svg *svg, const char *name, const Item *item)
{
    open_element(svg, name);
    if (item->opacity < 1) {
        set_length(svg, "opacity", item->opacity);
    }
}

static void write_box(const Svg *svg, const Item *item)
{
    const Box *box = &item->box;
    open_shape(svg, "rect", item);
    set_length(svg, "x", box->rect.x);
    set_length(svg, "y", box->rect.y);
    set_length(svg, "width", box->rect.width);
    set_length(svg, "height", box->rect.height);
    if (box->radius > 0) {
        set_length(svg, "rx", box->radius);
    }
    set_paint(svg, item->colour, box->stroke);
    if (box->dash > 0) {
        set_length(svg, "stroke-dasharray", box->dash);
    }
    close_element(svg);
}

static void write_path(const Svg *svg, const Item *item)
{
    const Path *path = &item->path;
    open_shape(svg, "path", item);
    for (size_t i = 0; i < path->count; i++) {
        append_number(svg, i == 0 ? "M" : "L", path->points[i].x, PIXEL_PLACES);
        append_number(svg, " ", path->points[i].y, PIXEL_PLACES);
    }
    set_value(svg, "d");
    set_paint(svg, item->colour, path->width);
    set(svg, "stroke-linecap", "round");
    if (path->count > 2) {
        set(svg, "stroke-linejoin", "round");
    }
    close_element(svg);
}

static void write_text(const Svg *svg, const Item *item)
{
    const Text *text = &item->text;
    open_shape(svg, "g", item);
    set_text(svg, "aria-label", text->line->text);
    set_paint(svg, item->colour, 0);
    append_number(svg, "translate(", text->origin.x, PIXEL_PLACES);
    append_number(svg, " ", text->origin.y, PIXEL_PLACES);
    if (text->slanted) {
        append_number(svg, ") rotate(", SLANT_DEGREES, 0);
    }
    append_number(svg, ") scale(", text->size / UNITS_PER_EM, SCALE_PLACES);
    g_string_append_c(svg->value, ')');
    set_value(svg, "transform");
    LIST_EACH (glyph, text->line->glyphs) {
        open_element(svg, "use");
        set(svg, "href", g_hash_table_lookup(svg->glyph_ids, glyph->outline));
        if (glyph->origin.x != 0) {
            set_length(svg, "x", glyph->origin.x);
        }
        if (glyph->origin.y != 0) {
            set_length(svg, "y", glyph->origin.y);
        }
        close_element(svg);
    }
    close_element(svg);
}

static void open_mark(const Svg *svg, const Mark *mark)
{
    open_element(svg, "g");
    set_text(svg, "data-row", mark->row);
    set_text(svg, "data-column", mark->column);
    set_text(svg, "data-status", mark->status);
    set_text(svg, "data-value", mark->value);
    set_text(svg, "data-metric", mark->metric);
    set_text(svg, "data-low", mark->low);
    set_text(svg, "data-high", mark->high);
    set_text(svg, "data-rank", mark->rank);
    set_text(svg, "data-x", mark->x);
    set_text(svg, "data-frontier", mark->is_frontier ? "true" : NULL);
    set_text(svg, "data-change", mark->change);
    set_text(svg, "data-flaky", mark->is_flaky ? "true" : NULL);
    write_text_element(svg, "title", mark->title);
}

static void write_items(const Svg *svg, const Scene *scene)
{
    size_t depth = 0;
    LIST_EACH (item, scene->items) {
        switch (item->kind) {
        case ITEM_BOX:
            write_box(svg, item);
            break;
        case ITEM_PATH:
            write_path(svg, item);
            break;
        case ITEM_TEXT:
            write_text(svg, item);
            break;
        case ITEM_MARK:
            open_mark(svg, &item->mark);
            depth++;
            break;
        case ITEM_END:
            close_element(svg);
            depth--;
            break;
        }
        if (depth == 0) {
            break_line(svg);
        }
    }
}

static void write_root(const Svg *svg, const Scene *scene)
{
    open_element(svg, "svg");
    set(svg, "xmlns", "http://www.w3.org/2000/svg");
    set_length(svg, "width", scene->width);
    set_length(svg, "height", scene->height);
    append_number(svg, "0 0 ", scene->width, PIXEL_PLACES);
    append_number(svg, " ", scene->height, PIXEL_PLACES);
    set_value(svg, "viewBox");
    set(svg, "role", "img");
    break_line(svg);
    write_text_element(svg, "title", scene->title);
    break_line(svg);
    write_text_element(svg, "desc", scene->description);
    break_line(svg);
    define_glyphs(svg, scene);
    if (!scene->is_transparent) {
        write_box(svg, &(Item){ITEM_BOX, scene->background, 1,
                               .box.rect = {0, 0, scene->width, scene->height}});
        break_line(svg);
    }
    write_items(svg, scene);
    close_element(svg);
    break_line(svg);
}

static int collect(void *out, const char *data, int size)
{
    g_string_append_len(out, data, size);
    return size;
}

Bytes svg_encode(Arena *arena, const Scene *scene, const char *prefix)
{
    const char *failure = libxml_load();
    if (failure) {
        g_error("cannot load libxml2: %s", failure);
    }
    GString *out = arena_string(arena);
    Arena *scratch = arena_new();
    xmlTextWriter *xml =
        libxml.xmlNewTextWriter(libxml.xmlOutputBufferCreateIO(collect, NULL, out, NULL));
    const Svg svg = {
        .arena = scratch,
        .xml = arena_adopt(scratch, xml, (GDestroyNotify)libxml.xmlFreeTextWriter),
        .prefix = prefix,
        .glyph_ids =
            arena_adopt(scratch, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref),
        .value = arena_string(scratch),
    };
    write_root(&svg, scene);
    arena_drop(scratch);
    return bytes_of(out);
}
