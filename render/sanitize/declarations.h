/* Learns from the sources which hosts, users, secrets and folders there are to look for. */
#ifndef SANITIZE_DECLARATIONS_H
#define SANITIZE_DECLARATIONS_H

#include "sanitize/leaks.h"
#include "sanitize/renames.h"
#include "sanitize/spans.h"

typedef struct Declarations Declarations;

/* It adds to `targets`, and tells `renames` of each name and path. */
Declarations *declarations_new(Arena *arena, LeakTargets *targets, Renames *renames);

/* What a key of that kind would declare with this value. */
void declarations_add_value(Declarations *declarations, KeyMeaning kind, Bytes value);

/* `source` counts the sources, which come in turn. */
void declarations_add(Declarations *declarations, size_t source, const Span *span);

/* Searches the running text of those spans, which had to wait until every folder was known. */
void declarations_finish(Declarations *declarations);

/* Whether the span would declare a host or a user if it said `text`. */
bool span_declares_name(const Span *span, const char *text);

#endif
