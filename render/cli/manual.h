/* A tool's manual page, in the man macros of roff. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include "cli/about.h"
#include "cli/options.h"

/* It is dated by SOURCE_DATE_EPOCH. */
void manual_write(Arena *arena, const About *about, const Options *options, GString *out);

#endif
