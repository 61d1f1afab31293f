/* What the tests of scenes and charts share. */
#ifndef TESTS_DRAWING_H
#define TESTS_DRAWING_H

#include "charts/chart.h"
#include "support.h"

/* With the built-in wording, in test_arena. */
Studio test_studio(const char *theme);

#endif
