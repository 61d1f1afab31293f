/* What the tests of scenes and charts share. */
#ifndef TESTS_DRAWING_H
#define TESTS_DRAWING_H

#include "plot/canvas.h"
#include "support.h"

/* With the built-in wording, in test_arena. */
RenderContext test_render_context(const char *theme);

#endif
