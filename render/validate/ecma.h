/* Rewrites an ECMA-262 regular expression, read as with the `u` flag, in PCRE2's syntax. */
#ifndef VALIDATE_ECMA_H
#define VALIDATE_ECMA_H

#include "base/text.h"

/*
 * `source` is UTF-8 with a NUL after it. Returns NULL, or what is wrong with it. Faults that
 * PCRE2 also sees, such as an unclosed group, are left for it to find.
 */
const char *ecma_translate(Bytes source, GString *translation);

#endif
