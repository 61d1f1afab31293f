/* Making text fit a width, by its measured size. Results are printable, and in the arena. */
#ifndef SCENE_FIT_H
#define SCENE_FIT_H

#include "scene/typesetter.h"

typedef struct {
    Arena *arena;
    Typesetter *typesetter;
    Font font;
    double width;
} Fit;

/* Takes out the middle: "a_very_lo…ong_name". */
const char *fit_name(const Fit *fit, const char *name);

/* The same for names that stand together: those that differed still do. */
Strings fit_names(const Fit *fit, const Strings *names);

/* Takes off the end, as suits a sentence. */
const char *fit_sentence(const Fit *fit, const char *sentence);

/* Breaks between words where it can, and within one where it must. */
Strings fit_paragraph(const Fit *fit, const char *text);

/* The same, but false if that takes more than `most` lines or a break within a word. */
bool fit_words(const Fit *fit, const char *text, size_t most, Strings *lines);

#endif
