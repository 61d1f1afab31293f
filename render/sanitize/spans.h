/*
 * Cuts XML, tables and plain text into the spans that may be edited. The markup, quotes and
 * delimiters between them are in no piece, so no edit can damage those.
 */
#ifndef SANITIZE_SPANS_H
#define SANITIZE_SPANS_H

#include "sanitize/fields.h"
#include "sanitize/leaks.h"
#include "syntax/source.h"
#include "syntax/syntax.h"

/* What a piece stands in, which decides how it is escaped and what it must not come to hold. */
typedef enum {
    WRAPPING_NONE,
    WRAPPING_XML, /* text, or an attribute's value */
    WRAPPING_CDATA,
    WRAPPING_COMMENT,
    WRAPPING_INSTRUCTION,
    WRAPPING_DECLARATION, /* a quoted part of <!DOCTYPE> or the like */
    WRAPPING_BARE_CELL,
    WRAPPING_QUOTED_CELL,
} Wrapping;

typedef struct {
    Bytes escaped;    /* a part of the source's text */
    const char *text; /* what it says */
    const char
        *key; /* the attribute, property, heading or setting that it is the value of, or "" */
    FieldClass field;
    Wrapping wrapping;
} Span;

typedef LIST(Span) Spans;

/* For any syntax but JSON. In the order of the text. XML must be well formed. */
Spans spans_of(Arena *arena, const Source *source, Syntax syntax);

Unescape span_unescape(const Span *piece);

/* Mends an edited piece in which what was left has run together into markup, such as "]]>". */
void span_mend(const Span *piece, GString *escaped);

#endif
