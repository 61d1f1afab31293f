/*
 * Takes local paths, host names and redacted words out of JSON, JSON Lines, XML, tables and plain
 * text, and changes no other byte. docs/sanitizing.md has the rules.
 *
 * A sanitizer is made for all the files that are published together: a host that one declares is
 * replaced in all, and an id becomes the same in each. Its arena also holds the results.
 */
#ifndef SANITIZE_SANITIZE_H
#define SANITIZE_SANITIZE_H

#include "syntax/source.h"

typedef struct {
    Strings roots;      /* in any system's spelling; paths under one become relative */
    Strings redactions; /* whole words or phrases, in any case */
    Strings hosts;      /* besides those that the sources declare */
} SanitizeOptions;

typedef struct Sanitizer Sanitizer;

/* NULL, with diagnostics, if a source is broken JSON or XML. There may be no sources. */
const Sanitizer *sanitizer_new(Arena *arena, const SanitizeOptions *options, const Sources *sources,
                               Diagnostics *diagnostics);

/* One of the sanitizer's sources, in its own encoding. If it is clean, that is `source->raw`. */
Bytes sanitize_source(const Sanitizer *sanitizer, const Source *source);

/* Reports each leak in one of the sanitizer's sources. True if it is clean. */
bool sanitize_check(const Sanitizer *sanitizer, const Source *source, Diagnostics *diagnostics);

/* A plain string, such as a title or a file name. Bad UTF-8 becomes U+FFFD. */
const char *sanitize_text(const Sanitizer *sanitizer, const char *text);

#endif
