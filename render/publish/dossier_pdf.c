#include "publish/dossier_pdf.h"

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
    Pager pager;
    const Dossier *dossier;
    Spot *starts;  /* of each chapter */
    Spot contents; /* where its rows go, once the page numbers are known */
} Layout;

static void skip(Pager *pager, double space)
{
    pager->canvas.y += pager->canvas.y > pager->top ? space : 0;
}

static void add_bookmark(Pager *pager, const char *title, bool is_minor)
{
    Spot spot = pager_spot(pager);
    spot.y -= BLOCK_SPACE;
    LIST_PUSH(pager->canvas.arena, pager->booklet->bookmarks, (Bookmark){title, spot, is_minor});
}

static void write_title(Pager *pager, const Dossier *dossier)
{
    Canvas *canvas = &pager->canvas;
    scene_box(canvas->scene, (Box){.rect = {canvas->left, canvas->y, ACCENT_WIDTH, ACCENT_HEIGHT}},
              canvas->colours->bar);
    canvas->y += ACCENT_HEIGHT + HEADING_SPACE;
    pager_paragraph(pager, text_excerpt(canvas->arena, dossier->title, LONGEST_TITLE),
                    pager->styles.title);
    canvas->y += LINE_SPACE;
    pager_paragraph(pager, dossier->byline, style_in(pager->styles.body, canvas->colours->muted));
    canvas->y += BLOCK_SPACE;
}

/* A chart as it fits between the margins, without its own: a scene for each page that it needs. */
typedef struct {
    Scenes parts;
    double scale;
    double margin;
    double caption_height;
} Plate;

static Plate make_plate(const Pager *pager, const Block *block)
{
    const Canvas *canvas = &pager->canvas;
    const Scene *scene = block->figure->scenes[SHADE_LIGHT][BREADTH_WIDE];
    const Style style = pager->styles.small;
    Plate plate = {.margin = canvas->lengths->margin};
    plate.scale = canvas_room(canvas) / (scene->width - 2 * plate.margin);
    plate.caption_height = style_leading(style) *
                           (double)pager_wrap(pager, block->text, style, canvas_room(canvas)).count;
    const double room = pager->bottom - pager->top - plate.caption_height - 2 * CHAPTER_SPACE;
    plate.parts = pages_cut(canvas->arena, scene, room / plate.scale + plate.margin);
    return plate;
}

static double plate_height(const Plate *plate, const Scene *part)
{
    return (part->height - plate->margin) * plate->scale + plate->caption_height;
}

static void write_figure(Pager *pager, const Block *block)
{
    Canvas *canvas = &pager->canvas;
    const Plate plate = make_plate(pager, block);
    LIST_EACH (each, plate.parts) {
        const Scene *part = *each;
        pager_need(pager, plate_height(&plate, part));
        if (each == plate.parts.items) {
            add_bookmark(pager, block->figure->title, true);
        }
        /* A part is taller than a page only if its notes or one row are. */
        const double room = pager->bottom - canvas->y - plate.caption_height;
        const double scale = fmin(plate.scale, room / (part->height - plate.margin));
        const double inset = plate.margin * scale;
        scene_copy(canvas->scene, part, 0, part->items.count, scale,
                   (Point){canvas->left - inset, canvas->y - inset * 3 / 4});
        canvas->y += floor((part->height - plate.margin) * scale) - LINE_SPACE;
        canvas_rule_across(canvas, canvas->left, canvas->right, canvas->y);
        canvas->y += LINE_SPACE;
        pager_paragraph(pager, block->text, pager->styles.small);
        canvas->y += CHAPTER_SPACE - BLOCK_SPACE;
    }
}

static void write_block(Pager *pager, const Block *block)
{
    const PageStyles *styles = &pager->styles;
    const Colours *colours = pager->canvas.colours;
    switch (block->kind) {
    case BLOCK_HEADING:
        skip(pager, HEADING_SPACE);
        pager_need(pager, LEAST_AFTER_HEADING);
        add_bookmark(pager, block->text, true);
        pager_paragraph(pager, block->text, styles->heading);
        pager->heading = block->text;
        break;
    case BLOCK_LABEL:
        pager_need(pager, LEAST_AFTER_HEADING);
        pager_paragraph(pager, block->text, styles->label);
        break;
    case BLOCK_PARAGRAPH:
        pager_paragraph(pager, block->text, styles->body);
        break;
    case BLOCK_ASIDE:
        pager_paragraph(pager, block->text, style_in(styles->cell, colours->muted));
        break;
    case BLOCK_NOTICE:
        pager_paragraph(pager, block->text, style_in(styles->cell, colours->notice));
        break;
    case BLOCK_LISTING:
        pager_listing(pager, block->listing);
        break;
    case BLOCK_FIGURE:
        write_figure(pager, block);
        break;
    }
    pager->canvas.y +=
        block->kind == BLOCK_HEADING || block->kind == BLOCK_LABEL ? LINE_SPACE : BLOCK_SPACE;
}

static void open_chapter(Pager *pager, const char *title, double following)
{
    skip(pager, CHAPTER_SPACE - BLOCK_SPACE);
    pager_need(pager, style_leading(pager->styles.chapter) + BLOCK_SPACE + following);
    pager->heading = NULL;
    add_bookmark(pager, title, false);
    pager_paragraph(pager, title, pager->styles.chapter);
    pager->canvas.y += BLOCK_SPACE;
}

static void write_chapter(Layout *layout, size_t number)
{
    Pager *pager = &layout->pager;
    const Chapter *chapter = &layout->dossier->chapters.items[number];
    const Block *first = chapter->blocks.items;
    double following = LEAST_AFTER_HEADING + HEADING_SPACE;
    if (first->kind == BLOCK_FIGURE) {
        const Plate plate = make_plate(pager, first);
        following = plate_height(&plate, plate.parts.items[0]);
    }
    open_chapter(pager, arena_printf(pager->canvas.arena, "%zu  %s", number + 1, chapter->title),
                 following);
    layout->starts[number] =
        pager->booklet->bookmarks.items[pager->booklet->bookmarks.count - 1].spot;
    pager->canvas.y -= first->kind == BLOCK_HEADING ? HEADING_SPACE : 0;
    LIST_EACH (block, chapter->blocks) {
        write_block(pager, block);
    }
}

static void reserve_contents(Layout *layout)
{
    Pager *pager = &layout->pager;
    open_chapter(pager, PHRASE(pager->canvas.wording, "release.contents"),
                 CONTENTS_ROW * (double)layout->dossier->chapters.count);
    layout->contents = pager_spot(pager);
    pager->canvas.y += CONTENTS_ROW * (double)layout->dossier->chapters.count;
    if (layout->contents.page == 0) {
        pager_turn(pager);
    }
}

static void fill_contents(Layout *layout)
{
    Canvas *canvas = &layout->pager.canvas;
    const Style style = layout->pager.styles.body;
    const Style muted = style_in(style, canvas->colours->muted);
    Booklet *booklet = layout->pager.booklet;
    canvas->scene = booklet->pages.items[layout->contents.page];
    for (size_t i = 0; i < layout->dossier->chapters.count; i++) {
        const Rect row = {canvas->left, layout->contents.y + CONTENTS_ROW * (double)i,
                          canvas_room(canvas), CONTENTS_ROW};
        const double middle = rect_centre(row).y;
        canvas_text(canvas, number_count(canvas->arena, i + 1), muted, ALIGN_LEFT,
                    (Point){row.x, middle});
        canvas_text(canvas, layout->dossier->chapters.items[i].title, style, ALIGN_LEFT,
                    (Point){row.x + NUMBER_INDENT, middle});
        canvas_text(canvas, number_count(canvas->arena, layout->starts[i].page + 1), muted,
                    ALIGN_RIGHT, (Point){canvas->right, middle});
        const double weight = canvas->lengths->hairline / 2;
        scene_box(canvas->scene, (Box){.rect = {row.x, row.y + row.height, row.width, weight}},
                  canvas->colours->grid);
        LIST_PUSH(canvas->arena, booklet->links,
                  (Link){layout->contents.page, row, .spot = layout->starts[i]});
    }
}

static void write_pair(const Pager *pager, const char *left, const char *right, double y)
{
    const Canvas *canvas = &pager->canvas;
    const Style style = pager->styles.small;
    const double taken = canvas_text(canvas, right, style, ALIGN_RIGHT, (Point){canvas->right, y});
    const Fit fit = canvas_fit(canvas, style, canvas_room(canvas) - taken - NUMBER_INDENT);
    canvas_text(canvas, fit_sentence(&fit, left), style, ALIGN_LEFT, (Point){canvas->left, y});
}

static void write_running_lines(Layout *layout)
{
    Pager *pager = &layout->pager;
    Canvas *canvas = &pager->canvas;
    const Dossier *dossier = layout->dossier;
    const size_t count = pager->booklet->pages.count;
    for (size_t page = 0, chapter = 0; page < count; page++) {
        canvas->scene = pager->booklet->pages.items[page];
        while (chapter + 1 < dossier->chapters.count &&
               (layout->starts[chapter + 1].page < page ||
                (layout->starts[chapter + 1].page == page &&
                 layout->starts[chapter + 1].y < pager->top))) {
            chapter++;
        }
        if (page > 0) {
            write_pair(pager, dossier->title, dossier->chapters.items[chapter].title,
                       pager->top - RUNNING_OFFSET);
        }
        write_pair(pager, page > 0 ? dossier->byline : "",
                   PHRASE(canvas->wording, "release.page",
                          {"page", number_count(canvas->arena, page + 1)},
                          {"pages", number_count(canvas->arena, count)}),
                   pager->bottom + RUNNING_OFFSET);
    }
}

Booklet *dossier_paginate(const Studio *studio, const Dossier *dossier, Paper paper)
{
    Layout layout = {pager_new(studio, paper), dossier,
                     .starts = ARENA_ARRAY(studio->arena, Spot, dossier->chapters.count)};
    layout.pager.booklet->title = dossier->title;
    write_title(&layout.pager, dossier);
    write_chapter(&layout, 0);
    reserve_contents(&layout);
    for (size_t number = 1; number < dossier->chapters.count; number++) {
        write_chapter(&layout, number);
    }
    fill_contents(&layout);
    write_running_lines(&layout);
    return layout.pager.booklet;
}
