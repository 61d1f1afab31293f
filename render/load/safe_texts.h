/* Passes all the text of some reports through the sanitizer, and keeps their tasks apart. */
#ifndef LOAD_SAFE_TEXTS_H
#define LOAD_SAFE_TEXTS_H

#include "load/read_reports.h"
#include "sanitize/sanitize.h"

/*
 * /a/x and /b/x in one report become "x" and "x~2". Two reports of different checkouts give their
 * tasks the same names.
 */
void safe_texts_apply(Arena *arena, const Sanitizer *sanitizer, const LoadedInputs *inputs);

#endif
