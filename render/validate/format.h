/* The values of the `format` keyword that can be asserted. */
#ifndef VALIDATE_FORMAT_H
#define VALIDATE_FORMAT_H

#include "base/text.h"

typedef struct {
    const char *name;
    const char *grammar;
    bool (*test)(const char *text); /* of what fits the grammar; may be NULL */
    const char *phrase;             /* for a message: "a date such as 2024-02-29" */
} StringFormat;

/* NULL for a format that we do not know. */
const StringFormat *string_format_lookup(const char *name);

/* `text` has a NUL after it. */
bool string_format_accepts(const StringFormat *format, Bytes text);

#endif
