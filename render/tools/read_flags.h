/* The options that say how inputs are read, for every tool that reads reports. */
#ifndef TOOLS_READ_FLAGS_H
#define TOOLS_READ_FLAGS_H

#include "formats/read_options.h"
#include "tools/options.h"

void read_flags_add(Arena *arena, Options *options, ReadOptions *read);

/* Only those that say which files a folder stands for. */
void read_flags_add_folders(Arena *arena, Options *options, ReadOptions *read);

#endif
