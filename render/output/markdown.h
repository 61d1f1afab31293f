/* Putting any text into GitHub's Markdown, so that it stays text. */
#ifndef OUTPUT_MARKDOWN_H
#define OUTPUT_MARKDOWN_H

#include "base/text.h"

/* For a table's cell, or the middle of a line. */
const char *markdown_inline(Arena *arena, const char *text);

/* For the start of a line, where "-" or "1." would begin a list. */
const char *markdown_paragraph(Arena *arena, const char *text);

/* For a place that may be either, as what follows an HTML comment on its line is. */
const char *markdown_or_html(Arena *arena, const char *text);

/* A block of code, which keeps the text's lines. Each starts with `indent`, and ends. */
const char *markdown_code_block(Arena *arena, const char *text, const char *indent);

#endif
