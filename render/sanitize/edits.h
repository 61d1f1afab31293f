/* Changes to spans of a text, which leave every other byte as it is. */
#ifndef SANITIZE_EDITS_H
#define SANITIZE_EDITS_H

#include "syntax/scanner.h"

typedef struct {
    size_t start;
    size_t end;
    const char *text;
} Edit;

typedef struct {
    Arena *arena;
    Bytes text;
    LIST(Edit) list; /* in any order; no two overlap */
} Edits;

/* Puts a string in place of a JSON key or value. `escaped` is what goes between the quotes. */
void edits_set_string(Edits *edits, Token token, const char *escaped);

/* Takes `path` from the artifact that opens at `object`, and sees that it has a `filename`. */
void edits_drop_path(Edits *edits, Token object, const char *escaped_name);

Bytes edits_apply(Arena *arena, Edits *edits);

#endif
