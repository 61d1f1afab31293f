#include "output/picture.h"

#include "output/png.h"
#include "output/stamp.h"
#include "output/svg.h"
#include "output/vector.h"
#include "scene/pages.h"

#include <math.h>
#include <string.h>

enum {
    MOST_MEGAPIXELS = 1000,
    PAGE_MEGAPIXELS = 120, /* what is held in memory at once */
};

/* A PDF that is taller than the first, in widths, is cut into pages shaped like the second. */
static const double tallest_single_page = 3;
static const double page_shape = G_SQRT2;

static const char *const extensions[PICTURE_FORMAT_COUNT] = {
    [PICTURE_SVG] = ".svg",
    [PICTURE_PNG] = ".png",
    [PICTURE_PDF] = ".pdf",
};

const char *picture_extension(PictureFormat format)
{
    return extensions[format];
}

bool picture_format_of(const char *path, PictureFormat *format)
{
    const char *extension = strrchr(path, '.');
    for (PictureFormat each = PICTURE_SVG; extension && each < PICTURE_FORMAT_COUNT; each++) {
        if (g_ascii_strcasecmp(extension, extensions[each]) == 0) {
            *format = each;
            return true;
        }
    }
    return false;
}

static double tallest_page(const Scene *scene, PictureFormat format, double scale)
{
    if (format == PICTURE_PNG) {
        return floor(fmin(PNG_LONGEST_SIDE, PAGE_MEGAPIXELS * 1e6 / (scene->width * scale)) /
                     scale);
    }
    const bool is_cut = format == PICTURE_PDF && scene->height > tallest_single_page * scene->width;
    return is_cut ? fmax(page_shape * scene->width, PAGES_LEAST_HEIGHT) : INFINITY;
}

/* NULL, or why these pages cannot be PNG files. */
static const char *find_excess(Arena *arena, const Scenes *pages, const char *path, double scale)
{
    double megapixels = 0;
    LIST_EACH (page, *pages) {
        megapixels += (*page)->width * (*page)->height * scale * scale / 1e6;
        if (fmax((*page)->width, (*page)->height) * scale > PNG_LONGEST_SIDE) {
            return arena_printf(arena, "a side would be longer than %d pixels", PNG_LONGEST_SIDE);
        }
    }
    if (megapixels > MOST_MEGAPIXELS) {
        return arena_printf(arena, "it would have %.0f megapixels, and the limit is %d",
                            ceil(megapixels), MOST_MEGAPIXELS);
    }
    if (pages->count > 1 && text_equal(path, "-")) {
        return "it needs several PNG files, and standard output takes only one";
    }
    return NULL;
}

static const char *numbered(Arena *arena, const char *path, size_t number, size_t count)
{
    PictureFormat format;
    const size_t stem = strlen(path) - (picture_format_of(path, &format) ? strlen(".png") : 0);
    const int digits = (int)strlen(arena_printf(arena, "%zu", count));
    return arena_printf(arena, "%.*s-%0*zu%s", (int)stem, path, digits, number, path + stem);
}

static const char *describe_settings(Arena *arena, const Picture *picture)
{
    if (picture->format == PICTURE_PNG) {
        return text_from_number(arena, picture->options.scale);
    }
    const bool by_cairo = picture->options.svg_backend == SVG_BACKEND_CAIRO;
    return picture->format == PICTURE_SVG && by_cairo ? "cairo" : "";
}

bool picture_plan(Arena *arena, Pictures *pictures, const Scene *scene, const char *path,
                  PictureFormat format, const PictureOptions *options, Diagnostics *diagnostics)
{
    Picture picture = {path, format, *options,
                       .pages =
                           pages_cut(arena, scene, tallest_page(scene, format, options->scale))};
    const Scenes pages = picture.pages;
    const char *excess =
        format == PICTURE_PNG ? find_excess(arena, &pages, path, options->scale) : NULL;
    if (excess) {
        diagnostics_report(diagnostics, text_equal(path, "-") ? NULL : path, RULE_PICTURE_TOO_LARGE,
                           "%s; try --group, --filter, a lower --scale, or SVG", excess);
        return false;
    }
    picture.digest = stamp_digest(arena, scene, describe_settings(arena, &picture));
    if (format != PICTURE_PNG || pages.count == 1) {
        LIST_PUSH(arena, *pictures, picture);
        return true;
    }
    for (size_t i = 0; i < pages.count; i++) {
        picture.path = numbered(arena, path, i + 1, pages.count);
        picture.pages = (Scenes){.items = &pages.items[i], .count = 1};
        LIST_PUSH(arena, *pictures, picture);
    }
    return true;
}

static Bytes encode(Arena *arena, const Picture *picture)
{
    const Scene *scene = picture->pages.items[0];
    if (picture->format == PICTURE_PNG) {
        return png_encode(arena, scene, picture->options.scale);
    }
    if (picture->format == PICTURE_PDF) {
        return vector_pdf(arena, &picture->pages);
    }
    return picture->options.svg_backend == SVG_BACKEND_CAIRO ? vector_svg(arena, scene)
                                                             : svg_encode(arena, scene, "");
}

Bytes picture_encode(Arena *arena, const Picture *picture, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    Bytes bytes = encode(scratch, picture);
    if (bytes.size > 0) {
        bytes = stamp_apply(arena, picture->format, bytes, picture->digest);
    } else {
        bytes.data = "";
        diagnostics_report(diagnostics, picture->path, RULE_CANNOT_WRITE,
                           "cairo could not draw this picture; it may be short of memory");
    }
    arena_drop(scratch);
    return bytes;
}
