#include "report/report_pdf.h"

#include "base/number.h"
#include "scene/pages.h"

#include <math.h>

/* In pixels. */
enum {

    ACCENT_WIDTH = 56,
    ACCENT_HEIGHT = 5,
    CHAPTER_SPACE = 36,
    HEADING_SPACE = 14,
    BLOCK_SPACE = 12,
    LINE_SPACE = 4,
    CONTENTS_ROW = 22,
    NUMBER_INDENT = 24,
    LEAST_AFTER_HEADING = 150,
    RUNNING_OFFSET = 40, /* of the page's head and foot, from its text */
    LONGEST_TITLE = 300, /* in characters */
};

typedef struct {
    PageLayout flow;
    const ReportDocument *report;
    Spot *starts;  /* of each chapter */
    Spot contents; /* where its rows go, once the page numbers are known */
} Layout;

static void skip(PageLayout *flow, double space)
{
    flow->canvas.y += flow->canvas.y > flow->top ? space : 0;
}

static void add_bookmark(PageLayout *flow, const char *title, bool is_minor)
{
    Spot spot = page_layout_spot(flow);
    spot.y -= BLOCK_SPACE;
    LIST_PUSH(flow->canvas.arena, flow->document->bookmarks, (Bookmark){title, spot, is_minor});
}

static void write_title(PageLayout *flow, const ReportDocument *report)
{
    Canvas *canvas = &flow->canvas;
    scene_box(canvas->scene, (Box){.rect = {canvas->left, canvas->y, ACCENT_WIDTH, ACCENT_HEIGHT}},
              canvas->colours->bar);
    canvas->y += ACCENT_HEIGHT + HEADING_SPACE;
    page_layout_paragraph(flow, text_excerpt(canvas->arena, report->title, LONGEST_TITLE),
                          flow->styles.title);
    canvas->y += LINE_SPACE;
    page_layout_paragraph(flow, report->byline,
                          style_in(flow->styles.body, canvas->colours->muted));
    canvas->y += BLOCK_SPACE;
}

/* A chart as it fits between the margins, without its own: a scene for each page that it needs. */
typedef struct {
    Scenes parts;
    double scale;
    double margin;
    double caption_height;
} Plate;

static Plate make_plate(const PageLayout *flow, const Block *block)
{
    const Canvas *canvas = &flow->canvas;
    const Scene *scene = block->figure->scenes[SHADE_LIGHT][BREADTH_WIDE];
    const Style style = flow->styles.small;
    Plate plate = {.margin = canvas->lengths->margin};
    plate.scale = canvas_room(canvas) / (scene->width - 2 * plate.margin);
    plate.caption_height =
        style_leading(style) *
        (double)page_layout_wrap(flow, block->text, style, canvas_room(canvas)).count;
    const double room = flow->bottom - flow->top - plate.caption_height - 2 * CHAPTER_SPACE;
    plate.parts = pages_cut(canvas->arena, scene, room / plate.scale + plate.margin);
    return plate;
}

static double plate_height(const Plate *plate, const Scene *part)
{
    return (part->height - plate->margin) * plate->scale + plate->caption_height;
}

static void write_figure(PageLayout *flow, const Block *block)
{
    Canvas *canvas = &flow->canvas;
    const Plate plate = make_plate(flow, block);
    LIST_EACH (each, plate.parts) {
        const Scene *part = *each;
        page_layout_need(flow, plate_height(&plate, part));
        if (each == plate.parts.items) {
            add_bookmark(flow, block->figure->title, true);
        }
        /* A part is taller than a page only if its notes or one row are. */
        const double room = flow->bottom - canvas->y - plate.caption_height;
        const double scale = fmin(plate.scale, room / (part->height - plate.margin));
        const double inset = plate.margin * scale;
        scene_copy(canvas->scene, part, 0, part->items.count, scale,
                   (Point){canvas->left - inset, canvas->y - inset * 3 / 4});
        canvas->y += floor((part->height - plate.margin) * scale) - LINE_SPACE;
        canvas_rule_across(canvas, canvas->left, canvas->right, canvas->y);
        canvas->y += LINE_SPACE;
        page_layout_paragraph(flow, block->text, flow->styles.small);
        canvas->y += CHAPTER_SPACE - BLOCK_SPACE;
    }
}

static void write_block(PageLayout *flow, const Block *block)
{
    const PageStyles *styles = &flow->styles;
    const Colours *colours = flow->canvas.colours;
    switch (block->kind) {
    case BLOCK_HEADING:
        skip(flow, HEADING_SPACE);
        page_layout_need(flow, LEAST_AFTER_HEADING);
        add_bookmark(flow, block->text, true);
        page_layout_paragraph(flow, block->text, styles->heading);
        flow->heading = block->text;
        break;
    case BLOCK_LABEL:
        page_layout_need(flow, LEAST_AFTER_HEADING);
        page_layout_paragraph(flow, block->text, styles->label);
        break;
    case BLOCK_PARAGRAPH:
        page_layout_paragraph(flow, block->text, styles->body);
        break;
    case BLOCK_MUTED:
        page_layout_paragraph(flow, block->text, style_in(styles->cell, colours->muted));
        break;
    case BLOCK_NOTICE:
        page_layout_paragraph(flow, block->text, style_in(styles->cell, colours->notice));
        break;
    case BLOCK_TABLE:
        page_layout_table(flow, block->table);
        break;
    case BLOCK_FIGURE:
        write_figure(flow, block);
        break;
    }
    flow->canvas.y +=
        block->kind == BLOCK_HEADING || block->kind == BLOCK_LABEL ? LINE_SPACE : BLOCK_SPACE;
}

static void open_chapter(PageLayout *flow, const char *title, double following)
{
    skip(flow, CHAPTER_SPACE - BLOCK_SPACE);
    page_layout_need(flow, style_leading(flow->styles.chapter) + BLOCK_SPACE + following);
    flow->heading = NULL;
    add_bookmark(flow, title, false);
    page_layout_paragraph(flow, title, flow->styles.chapter);
    flow->canvas.y += BLOCK_SPACE;
}

static void write_chapter(Layout *layout, size_t number)
{
    PageLayout *flow = &layout->flow;
    const Chapter *chapter = &layout->report->chapters.items[number];
    const Block *first = chapter->blocks.items;
    double following = LEAST_AFTER_HEADING + HEADING_SPACE;
    if (first->kind == BLOCK_FIGURE) {
        const Plate plate = make_plate(flow, first);
        following = plate_height(&plate, plate.parts.items[0]);
    }
    open_chapter(flow, arena_printf(flow->canvas.arena, "%zu  %s", number + 1, chapter->title),
                 following);
    layout->starts[number] =
        flow->document->bookmarks.items[flow->document->bookmarks.count - 1].spot;
    flow->canvas.y -= first->kind == BLOCK_HEADING ? HEADING_SPACE : 0;
    LIST_EACH (block, chapter->blocks) {
        write_block(flow, block);
    }
}

static void reserve_contents(Layout *layout)
{
    PageLayout *flow = &layout->flow;
    open_chapter(flow, PHRASE(flow->canvas.wording, "release.contents"),
                 CONTENTS_ROW * (double)layout->report->chapters.count);
    layout->contents = page_layout_spot(flow);
    flow->canvas.y += CONTENTS_ROW * (double)layout->report->chapters.count;
    if (layout->contents.page == 0) {
        page_layout_turn(flow);
    }
}

static void fill_contents(Layout *layout)
{
    Canvas *canvas = &layout->flow.canvas;
    const Style style = layout->flow.styles.body;
    const Style muted = style_in(style, canvas->colours->muted);
    PdfDocument *document = layout->flow.document;
    canvas->scene = document->pages.items[layout->contents.page];
    for (size_t i = 0; i < layout->report->chapters.count; i++) {
        const Rect row = {canvas->left, layout->contents.y + CONTENTS_ROW * (double)i,
                          canvas_room(canvas), CONTENTS_ROW};
        const double middle = rect_centre(row).y;
        canvas_text(canvas, number_count(canvas->arena, i + 1), muted, ALIGN_LEFT,
                    (Point){row.x, middle});
        canvas_text(canvas, layout->report->chapters.items[i].title, style, ALIGN_LEFT,
                    (Point){row.x + NUMBER_INDENT, middle});
        canvas_text(canvas, number_count(canvas->arena, layout->starts[i].page + 1), muted,
                    ALIGN_RIGHT, (Point){canvas->right, middle});
        const double weight = canvas->lengths->hairline / 2;
        scene_box(canvas->scene, (Box){.rect = {row.x, row.y + row.height, row.width, weight}},
                  canvas->colours->grid);
        LIST_PUSH(canvas->arena, document->links,
                  (Link){layout->contents.page, row, .spot = layout->starts[i]});
    }
}

static void write_pair(const PageLayout *flow, const char *left, const char *right, double y)
{
    const Canvas *canvas = &flow->canvas;
    const Style style = flow->styles.small;
    const double taken = canvas_text(canvas, right, style, ALIGN_RIGHT, (Point){canvas->right, y});
    const Fit fit = canvas_fit(canvas, style, canvas_room(canvas) - taken - NUMBER_INDENT);
    canvas_text(canvas, fit_sentence(&fit, left), style, ALIGN_LEFT, (Point){canvas->left, y});
}

static void write_running_lines(Layout *layout)
{
    PageLayout *flow = &layout->flow;
    Canvas *canvas = &flow->canvas;
    const ReportDocument *report = layout->report;
    const size_t count = flow->document->pages.count;
    for (size_t page = 0, chapter = 0; page < count; page++) {
        canvas->scene = flow->document->pages.items[page];
        while (chapter + 1 < report->chapters.count &&
               (layout->starts[chapter + 1].page < page ||
                (layout->starts[chapter + 1].page == page &&
                 layout->starts[chapter + 1].y < flow->top))) {
            chapter++;
        }
        if (page > 0) {
            write_pair(flow, report->title, report->chapters.items[chapter].title,
                       flow->top - RUNNING_OFFSET);
        }
        write_pair(flow, page > 0 ? report->byline : "",
                   PHRASE(canvas->wording, "release.page",
                          {"page", number_count(canvas->arena, page + 1)},
                          {"pages", number_count(canvas->arena, count)}),
                   flow->bottom + RUNNING_OFFSET);
    }
}

PdfDocument *report_pdf(const RenderContext *render, const ReportDocument *report, Paper paper)
{
    Layout layout = {page_layout_new(render, paper), report,
                     .starts = ARENA_ARRAY(render->arena, Spot, report->chapters.count)};
    layout.flow.document->title = report->title;
    write_title(&layout.flow, report);
    write_chapter(&layout, 0);
    reserve_contents(&layout);
    for (size_t number = 1; number < report->chapters.count; number++) {
        write_chapter(&layout, number);
    }
    fill_contents(&layout);
    write_running_lines(&layout);
    return layout.flow.document;
}
