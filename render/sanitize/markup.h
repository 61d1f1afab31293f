/* The sanitizer's three passes, for a source that is not JSON. */
#ifndef SANITIZE_MARKUP_H
#define SANITIZE_MARKUP_H

#include "sanitize/edits.h"
#include "sanitize/renames.h"
#include "syntax/source.h"
#include "syntax/syntax.h"

typedef struct {
    const Source *source;
    Syntax syntax;
    const LeakFinder *finder;
    const Renames *renames;
} Markup;

/* Checks the source, and gathers its hosts and, unless `renames` is NULL, its ids. */
bool markup_survey(Arena *arena, const Markup *markup, Strings *hosts, Renames *renames,
                   Diagnostics *diagnostics);

void markup_edit(const Markup *markup, Edits *edits);

/* Reports each leak. True if there is none. */
bool markup_check(const Markup *markup, Diagnostics *diagnostics);

#endif
