/* Logs whose lines a regular expression explains: the user's --pattern, or a format's own. */
#ifndef FORMATS_BENCHMARKS_PATTERN_H
#define FORMATS_BENCHMARKS_PATTERN_H

#include "formats/format.h"

/* NULL, or what is wrong with --pattern whatever the inputs are. */
const char *pattern_misuse(Arena *arena, const ReadOptions *options);

/* The source, marked as a log if --pattern is to read it. */
const Source *pattern_claim(Arena *arena, const Source *source, const ReadOptions *options);

#endif
