/* Changes to parts of a text, which leave every other byte as it is. */
#ifndef SANITIZE_EDITS_H
#define SANITIZE_EDITS_H

#include "sanitize/spans.h"

typedef struct {
    size_t start;
    size_t end;
    const char *text;
} Edit;

typedef struct {
    Arena *arena;
    Bytes text;
    LIST(Edit) list; /* in any order; of those that overlap, the first counts */
} Edits;

void edits_replace(Edits *edits, Bytes part, const char *text);

/* Takes an artifact's `path` from its JSON object, and sees that it has a `filename`. */
void edits_drop_path(Edits *edits, const Span *path, const char *escaped_name);

Bytes edits_apply(Arena *arena, Edits *edits);

#endif
