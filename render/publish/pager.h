/* A canvas that runs on over the pages of a booklet. */
#ifndef PUBLISH_PAGER_H
#define PUBLISH_PAGER_H

#include "charts/canvas.h"
#include "output/booklet.h"
#include "publish/dossier.h"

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
    Booklet *booklet;
    PageStyles styles;
    const char *heading; /* what a listing that runs over is called on its later pages */
    double width;
    double height;
    double top; /* within the margins */
    double bottom;
} Pager;

/* On an empty first page. */
Pager pager_new(const Studio *studio, Paper paper);

void pager_turn(Pager *pager);

/* Turns the page unless that much is left, or the page is empty. Returns whether it did. */
bool pager_need(Pager *pager, double height);

Spot pager_spot(const Pager *pager);

/* Keeps the text's own line breaks. What is beyond a few pages' worth is cut off. */
Strings pager_wrap(const Pager *pager, const char *text, Style style, double width);

void pager_paragraph(Pager *pager, const char *text, Style style);

/* A table that repeats its header on each page. */
void pager_listing(Pager *pager, const Listing *listing);

#endif
