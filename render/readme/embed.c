#include "readme/embed.h"

#include "base/path.h"

#include <math.h>

static bool is_dark(const Picture *picture)
{
    const Colour background = picture->pages.items[0]->background;
    return colour_contrast(background, (Colour){255, 255, 255}) >
           colour_contrast(background, (Colour){0, 0, 0});
}

static const char *address(Arena *arena, const Picture *picture, const AddressBase *base)
{
    const char *path = path_relative(arena, base->folder, picture->path);
    const char *relative = arena_take(arena, g_uri_escape_string(path, "/", FALSE));
    return base->url ? arena_printf(arena, "%s%s%s", base->url,
                                    g_str_has_suffix(base->url, "/") ? "" : "/", relative)
                     : relative;
}

/* Within a line of Markdown, these signs would mean something even inside an attribute. */
static const char *alternative_text(Arena *arena, const Scene *scene)
{
    const char *words = arena_printf(arena, "%s: %s", scene->title, scene->description);
    GString *text = arena_string(arena);
    g_string_append(text,
                    arena_take(arena, g_markup_escape_text(text_printable(arena, words), -1)));
    text_replace(text, "`", "&#96;");
    text_replace(text, "|", "&#124;");
    return text->str;
}

/* NULL if no later theme is of the other scheme. */
static const Picture *find_counterpart(const Variants *variants, size_t page)
{
    LIST_EACH (pictures, *variants) {
        if (pictures->count == variants->items->count &&
            is_dark(&pictures->items[page]) != is_dark(variants->items->items)) {
            return &pictures->items[page];
        }
    }
    return NULL;
}

static void embed_page(Arena *arena, GString *html, const Variants *variants, size_t page,
                       const AddressBase *base)
{
    const Picture *picture = &variants->items->items[page];
    const Scene *scene = picture->pages.items[0];
    const char *source = address(arena, picture, base);
    const char *words = alternative_text(arena, scene);
    if (picture->writer == &picture_writers[PICTURE_PDF]) {
        g_string_append_printf(html, "<a href=\"%s\">%s</a>\n", source, words);
        return;
    }
    const char *image = arena_printf(arena, "<img src=\"%s\" width=\"%.0f\" alt=\"%s\">", source,
                                     ceil(scene->width), words);
    const Picture *other = find_counterpart(variants, page);
    if (!other) {
        g_string_append_printf(html, "%s\n", image);
        return;
    }
    g_string_append_printf(html,
                           "<picture>\n"
                           "  <source media=\"(prefers-color-scheme: %s)\" srcset=\"%s\">\n"
                           "  %s\n"
                           "</picture>\n",
                           is_dark(other) ? "dark" : "light", address(arena, other, base), image);
}

const char *embed_pictures(Arena *arena, const Variants *variants, const AddressBase *base)
{
    GString *html = arena_string(arena);
    for (size_t page = 0; page < variants->items->count; page++) {
        embed_page(arena, html, variants, page, base);
    }
    return html->str;
}
