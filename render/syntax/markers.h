/*
 * The places in a Markdown document that we keep current: between <!-- proofsheet:NAME --> and
 * <!-- /proofsheet -->. Markers that are shown as code are only text.
 */
#ifndef SYNTAX_MARKERS_H
#define SYNTAX_MARKERS_H

#include "syntax/source.h"

/* The numbers are offsets into the source's text. */
typedef struct {
    const char *name;
    size_t marker; /* the opening one */
    size_t start;  /* what lies between the two */
    size_t end;
    bool is_in_list;
    bool opens_block; /* its marker starts a line, which makes all of that HTML */
} Region;

typedef LIST(Region) Regions;

/* In order. Markers that are not in pairs are reported, and give no region. */
Regions markers_find(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* Markdown, with a line feed after each line. */
typedef struct {
    const char *text;
    bool is_html;      /* then it can stand within a line, and needs no blank lines round it */
    const char *value; /* if it is a single one: as people read it */
} Insert;

/* What the region should hold: indented as its marker is, and with that line's line end. */
const char *markers_fit(Arena *arena, const Source *source, const Region *region, Insert insert);

/* An empty region, to add to a document. */
const char *markers_pair(Arena *arena, const char *name, const char *line_end);

/* "\r\n" or "\n", as the line at `offset` has it, or else the first line. */
const char *markers_line_end(const char *text, size_t offset);

#endif
