/* A table for the page, with what its script needs to sort and filter it. */
#ifndef SITE_HTML_TABLE_H
#define SITE_HTML_TABLE_H

#include "site/html.h"
#include "site/report_document.h"

/*
 * As many rows as `room` has bytes for. The others are a script, which is added to `files` and
 * which the page loads when they are wanted.
 */
void html_put_table(const Html *html, const Block *block, size_t room, Outputs *files);

/* For {{content}}, which has no script: every row, and each message in a column. */
void html_put_whole_table(const Html *html, const Block *block);

#endif
