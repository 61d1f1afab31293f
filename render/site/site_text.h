/*
 * A maintainer's Markdown, made harmless: HTML in it is text, a picture is a link to it, and a
 * link that would run a script or open a local file is its text alone.
 */
#ifndef SITE_SITE_TEXT_H
#define SITE_SITE_TEXT_H

#include "sanitize/sanitize.h"

/* Both as it is typed and as it is shown, since emphasis and escapes can hide a name. */
const char *site_text_sanitize(Arena *arena, const Sanitizer *sanitizer, const char *markdown);

/* Its headings start below a chapter's. */
const char *site_text_html(Arena *arena, const char *markdown);

typedef struct {
    const char *text;
    bool is_heading;
} PlainParagraph;

typedef LIST(PlainParagraph) PlainParagraphs;

/* Without emphasis, and with each link's address after its text. */
PlainParagraphs site_text_paragraphs(Arena *arena, const char *markdown);

#endif
