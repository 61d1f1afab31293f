/* What is said about a figure, in the same words by its chart, its table and its alt text. */
#ifndef SCENE_CAPTION_H
#define SCENE_CAPTION_H

#include "base/measure.h"
#include "scene/wording.h"

#define CAPTION_SEPARATOR " · "

typedef struct {
    const char *title;
    Strings subtitle;   /* its parts */
    const char *result; /* for those who cannot see the picture */
    Strings notices;    /* why it could be misread */
    Strings notes;      /* its basis */
    const char *date;   /* of the latest data, RFC 3339; may be NULL */
} Caption;

static inline const char *caption_subtitle(Arena *arena, const Caption *caption)
{
    return strings_join(arena, &caption->subtitle, CAPTION_SEPARATOR);
}

/* The user's own words. The title and the subtitle, unless NULL, replace the caption's. */
typedef struct {
    const char *title;
    const char *subtitle;
    Strings notes;
    Measure decimals;
} CaptionOptions;

/* All that it takes to put things into words. What is said is in the arena. */
typedef struct {
    Arena *arena;
    const Wording *wording;
    Measure decimals; /* of every result, where the user has fixed them */
} TextContext;

#endif
