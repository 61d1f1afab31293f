/* What the tests of scenes and charts share. */
#ifndef TESTS_DRAWING_H
#define TESTS_DRAWING_H

#include "support.h"
#include "views/chart.h"

/* With the built-in wording, in test_arena. */
RenderContext test_studio(const char *theme);

#endif
