/* Whether a comparison lets a change through. */
#ifndef VIEWS_GATE_H
#define VIEWS_GATE_H

#include "views/compare_caption.h"

/* Reports each regression and lost measurement, and a comparison in which nothing was measured. */
void gate_check(const TextContext *context, const Comparison *comparison, bool allow_missing,
                Diagnostics *diagnostics);

#endif
