/* A tool's manual page, in the man macros of roff. */
#ifndef TOOLS_MANUAL_H
#define TOOLS_MANUAL_H

#include "tools/about.h"
#include "tools/options.h"

/* It is dated by SOURCE_DATE_EPOCH. */
void manual_write(Arena *arena, const About *about, const Options *options, GString *out);

#endif
