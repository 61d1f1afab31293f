/*
 * Takes out of a subject's words what the sanitizer cannot know of: the values of `env` and of
 * inherited secrets, and the temporary paths. This comes before any cutting, which could leave half
 * of one.
 */
#ifndef RUN_MASKS_H
#define RUN_MASKS_H

#include "base/text.h"
#include "run/placeholders.h"
#include "sanitize/sanitize.h"

typedef struct {
    const char *text;
    const char *replacement;
} Mask;

typedef LIST(Mask) Masks;

/* For the temporary paths that placeholders stand for, and for a command's NAME=VALUE. */
Masks masks_of(const Placeholders *placeholders, const Strings *env);

/* Valid UTF-8 with no NUL. The last two have at most about `limit` characters. */
const char *masks_apply(Arena *arena, const Masks *masks, Bytes text);
const char *masked_start(Arena *arena, const Masks *masks, Bytes text, size_t limit);
const char *masked_end(Arena *arena, const Masks *masks, Bytes text, size_t limit);

/* With a NUL after it. The mask's text is not empty. */
Bytes mask_replace(Arena *arena, Mask mask, Bytes text);

/* For what comes next: it makes paths under `folder` relative, and knows this host and its user. */
const Sanitizer *masks_sanitizer(Arena *arena, const char *folder, const Strings *redactions);

#endif
