/* Markup that is put together so that no text can become part of it. */
#ifndef SITE_HTML_H
#define SITE_HTML_H

#include "base/text.h"

typedef struct {
    Arena *arena;
    GString *out;
} Html;

Html html_new(Arena *arena);

/* As printf, with only these: %s is a text, which is escaped; %g a length in pixels; %zu a count.
 */
void html_put(const Html *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* ` name="value"`, unless the value is NULL. */
void html_put_attribute(const Html *html, const char *name, const char *value);

/* A file of the bundle, as an address. */
const char *html_address(Arena *arena, const char *file);

#endif
