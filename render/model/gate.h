/* Whether a comparison lets a change through. */
#ifndef MODEL_GATE_H
#define MODEL_GATE_H

#include "model/caption_compare.h"

/* Reports each regression and lost measurement, and a comparison in which nothing was measured. */
void gate_check(const TextContext *voice, const Comparison *comparison, bool allow_missing,
                Diagnostics *diagnostics);

#endif
