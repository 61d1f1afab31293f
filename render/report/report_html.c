#include "report/report_html.h"

#include "output/svg.h"

#include <string.h>

typedef struct {
    Arena *arena;
    GString *out;
    size_t pictures;
} Html;

static const char *const look_classes[] = {
    [LOOK_TEXT] = "text",   [LOOK_NAME] = "name",     [LOOK_FILE] = "name",
    [LOOK_MUTED] = "aside", [LOOK_FIGURE] = "figure", [LOOK_STATUS] = "status",
};

static const char *escaped(Arena *arena, const char *text)
{
    return arena_take(arena, g_markup_escape_text(text_for_markup(arena, text), -1));
}

/* Every argument is escaped. */
static void put(const Html *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void put(const Html *html, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(html->out, markup);
    g_free(markup);
}

static const char *clean(const Html *html, const char *text)
{
    return text_for_markup(html->arena, text);
}

static const char *link_to(const Html *html, const char *file)
{
    return arena_take(html->arena, g_uri_escape_string(file, "/", FALSE));
}

static void put_cell(const Html *html, const TableColumn *head, const TableCell *cell)
{
    put(html, "<td class=\"%s\"", look_classes[head->look]);
    if (text_is_empty(cell->text)) {
        put(html, "></td>");
        return;
    }
    if (head->heading) {
        put(html, " data-head=\"%s\"", clean(html, head->heading));
    }
    const char *text = clean(html, cell->text);
    const char *target = cell->file ? link_to(html, cell->file) : cell->url;
    if (head->look == LOOK_STATUS) {
        put(html, "><span class=\"chip %s\">%s</span>", status_id(cell->status), text);
    } else if (target) {
        put(html, "><a href=\"%s\">%s</a>", target, text);
    } else {
        put(html, ">%s", text);
    }
    if (cell->detail) {
        put(html, "<small>%s</small>", clean(html, cell->detail));
    }
    put(html, "</td>");
}

static void put_table(const Html *html, const Table *table)
{
    put(html, "<table>\n");
    if (table->columns.items[0].heading) {
        put(html, "<thead><tr>");
        LIST_EACH (head, table->columns) {
            put(html, "<th scope=\"col\" class=\"%s\">%s</th>", look_classes[head->look],
                clean(html, head->heading));
        }
        put(html, "</tr></thead>\n");
    }
    put(html, "<tbody>\n");
    LIST_EACH (row, table->rows) {
        put(html, "<tr>");
        for (size_t column = 0; column < table->columns.count; column++) {
            put_cell(html, &table->columns.items[column], &row->cells.items[column]);
        }
        put(html, "</tr>\n");
    }
    put(html, "</tbody>\n</table>\n");
}

/* The pictures are inline, since a browser shows no tooltips for those in an <img>. */
static void put_inline(Html *html, const Figure *figure)
{
    static const char *const shades[SHADE_COUNT] = {"light", "dark"};
    static const char *const breadths[BREADTH_COUNT] = {"wide", "narrow"};
    for (Shade shade = SHADE_LIGHT; shade < SHADE_COUNT; shade++) {
        for (Breadth breadth = BREADTH_WIDE; breadth < BREADTH_COUNT; breadth++) {
            Arena *scratch = arena_new();
            const char *prefix = arena_printf(scratch, "g%zu", html->pictures++);
            put(html, "<div class=\"%s %s\">", shades[shade], breadths[breadth]);
            svg_append(html->out, figure->scenes[shade][breadth], prefix);
            put(html, "</div>\n");
            arena_drop(scratch);
        }
    }
}

static void put_linked(const Html *html, const Figure *figure)
{
    put(html,
        "<picture><source media=\"(prefers-color-scheme: dark)\" srcset=\"%s\">"
        "<img src=\"%s\" alt=\"%s\" loading=\"lazy\"></picture>\n",
        link_to(html, figure->dark_file), link_to(html, figure->files[PICTURE_SVG]),
        clean(html, figure->scenes[SHADE_LIGHT][BREADTH_WIDE]->description));
}

static void put_figure(Html *html, const Block *block)
{
    const Figure *figure = block->figure;
    put(html, "<figure id=\"chart-%s\">\n", figure->plan.name);
    if (figure->scenes[SHADE_LIGHT][BREADTH_NARROW]) {
        put_inline(html, figure);
    } else {
        put_linked(html, figure);
    }
    put(html, "<figcaption>%s", clean(html, block->text));
    for (PictureFormat format = PICTURE_SVG; format < PICTURE_FORMAT_COUNT; format++) {
        put(html, " <a href=\"%s\">%s</a>", link_to(html, figure->files[format]),
            arena_take(html->arena, g_ascii_strup(picture_writers[format].id, -1)));
    }
    put(html, "</figcaption>\n</figure>\n");
}

static void put_block(Html *html, const Block *block)
{
    if (block->kind == BLOCK_TABLE) {
        put_table(html, block->table);
    } else if (block->kind == BLOCK_FIGURE) {
        put_figure(html, block);
    } else if (block->kind == BLOCK_HEADING || block->kind == BLOCK_LABEL) {
        put(html, "<h3>%s</h3>\n", clean(html, block->text));
    } else if (block->kind == BLOCK_PARAGRAPH) {
        put(html, "<p>%s</p>\n", clean(html, block->text));
    } else {
        put(html, "<p class=\"%s\">%s</p>\n", block->kind == BLOCK_NOTICE ? "notice" : "aside",
            clean(html, block->text));
    }
}

static const char *make_content(Arena *arena, const ReportDocument *report)
{
    Html html = {arena, .out = arena_string(arena)};
    LIST_EACH (chapter, report->chapters) {
        put(&html, "<section id=\"%s\">\n<h2>%s</h2>\n", chapter->id, clean(&html, chapter->title));
        LIST_EACH (block, chapter->blocks) {
            put_block(&html, block);
        }
        put(&html, "</section>\n");
    }
    return html.out->str;
}

static const char *make_navigation(Arena *arena, const ReportDocument *report)
{
    const Html html = {arena, .out = arena_string(arena)};
    LIST_EACH (chapter, report->chapters) {
        put(&html, "<a href=\"#%s\">%s</a>\n", chapter->id, clean(&html, chapter->title));
    }
    return html.out->str;
}

static void put_colours(GString *out, const Theme *theme)
{
    g_string_append(out, ":root {");
#define PUT_COLOUR(name)                                                                           \
    g_string_append_printf(out, " --" #name ": #%06x;", colour_number(theme->colours.name));
    THEME_COLOURS(PUT_COLOUR)
#undef PUT_COLOUR
    g_string_append(out, " }");
}

static const char *make_colours(const ReportCharts *report_charts)
{
    GString *out = arena_string(report_charts->render.arena);
    put_colours(out, report_charts->themes[SHADE_LIGHT]);
    g_string_append(out, "\n@media (prefers-color-scheme: dark) { ");
    put_colours(out, report_charts->themes[SHADE_DARK]);
    return g_string_append(out, " }")->str;
}

Bytes report_html(const ReportCharts *report_charts, const ReportDocument *report,
                  const Source *template)
{
    Arena *arena = report_charts->render.arena;
    const Fill fills[] = {
        {"{{title}}", escaped(arena, report->title)},
        {"{{byline}}", escaped(arena, report->byline)},
        {"{{colours}}", make_colours(report_charts)},
        {"{{navigation}}", make_navigation(arena, report)},
        {"{{content}}", make_content(arena, report)},
        {0},
    };
    GString *page = arena_string(arena);
    const char *rest = template->text.data;
    for (const char *opening; (opening = strstr(rest, "{{"));) {
        const Fill *fill = fills;
        while (fill->placeholder && !g_str_has_prefix(opening, fill->placeholder)) {
            fill++;
        }
        if (!fill->placeholder) {
            source_report(
                template, (size_t)(opening - template->text.data),
                report_charts->render.diagnostics, RULE_WORDING_PLACEHOLDER,
                "expected {{title}}, {{byline}}, {{colours}}, {{navigation}} or {{content}}");
            break;
        }
        g_string_append(g_string_append_len(page, rest, opening - rest), fill->text);
        rest = opening + strlen(fill->placeholder);
    }
    return bytes_of(g_string_append(page, rest));
}
