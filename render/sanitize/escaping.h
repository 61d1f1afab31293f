/* How each syntax spells the characters of a string, so that an edit can keep those spellings. */
#ifndef SANITIZE_ESCAPING_H
#define SANITIZE_ESCAPING_H

#include "base/text.h"

typedef enum {
    ESCAPING_NONE,
    ESCAPING_JSON,
    ESCAPING_XML,         /* text, or an attribute's value */
    ESCAPING_DECLARATION, /* a quoted part of <!DOCTYPE> or the like */
    ESCAPING_CDATA,
    ESCAPING_COMMENT,
    ESCAPING_INSTRUCTION,
    ESCAPING_BARE_CELL,
    ESCAPING_QUOTED_CELL,
} Escaping;

/* The same place in a text and in its decoding. */
typedef struct {
    Escaping escaping;
    const char *escaped;
    const char *decoded;
} EscapeCursor;

/* Sets `decoded`, and returns its text. JSON's \u0000 becomes U+0001, so that C can hold it. */
const char *escaping_decode(Escaping escaping, Bytes escaped, GString *decoded);

/* Moves on to a later place in the decoded text, and returns where that is in the escaped one. */
const char *escaping_advance(EscapeCursor *cursor, const char *decoded);

const char *escaping_for_json(Arena *arena, const char *text);

/* Mends an edited text in which what was left has run together into markup, such as "]]>". */
void escaping_mend(Escaping escaping, Bytes original, GString *edited);

#endif
