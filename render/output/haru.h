/* Draws scenes with libharu, as vectors and as text that can be selected. */
#ifndef OUTPUT_HARU_H
#define OUTPUT_HARU_H

#include "base/text.h"
#include "scene/scene.h"

#include <hpdf.h>

typedef struct {
    Arena *arena;
    HPDF_Doc pdf; /* it remembers the first error */
    HPDF_Font fonts[FACE_COUNT];
} Haru;

bool haru_load_fonts(Haru *haru);

HPDF_Page haru_add_page(const Haru *haru, const Scene *scene);

/* On a page whose units are the scene's, in the colour that is set. */
void haru_draw_text(const Haru *haru, HPDF_Page page, const Text *text);

/* Big-endian, with a byte order mark. */
Bytes haru_utf16(Arena *arena, const char *text);

#endif
