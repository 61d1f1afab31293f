/* A canvas that runs on over the pages of a PDF. */
#ifndef SITE_PAGE_LAYOUT_H
#define SITE_PAGE_LAYOUT_H

#include "output/pdf_document.h"
#include "plot/canvas.h"
#include "site/report_document.h"

typedef enum {
    PAPER_A4,
    PAPER_LETTER,
} Paper;

#define PAPER_CHOICES "a4|letter"

typedef struct {
    Style title;
    Style chapter;
    Style heading;
    Style label;
    Style body;
    Style cell;
    Style head;
    Style small;
} PageStyles;

typedef struct {
    Canvas canvas; /* on the last page */
    PdfDocument *document;
    PageStyles styles;
    const char *heading; /* what a table that runs over is called on its later pages */
    double width;
    double height;
    double top; /* within the margins */
    double bottom;
} PageLayout;

/* On an empty first page. */
PageLayout page_layout_new(const RenderContext *render, Paper paper);

/* Turns the page unless that much is left, or the page is empty. Returns whether it did. */
bool page_layout_need(PageLayout *flow, double height);

Spot page_layout_spot(const PageLayout *flow);

/* Keeps the text's own line breaks. What is beyond a few pages' worth is cut off. */
Strings page_layout_wrap(const PageLayout *flow, const char *text, Style style, double width);

void page_layout_paragraph(PageLayout *flow, const char *text, Style style);

/* A table that repeats its header on each page. One that is too wide is set in parts. */
void page_layout_table(PageLayout *flow, const Table *table);

#endif
