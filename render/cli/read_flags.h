/* The options that say how inputs are read, for every tool that reads reports. */
#ifndef CLI_READ_FLAGS_H
#define CLI_READ_FLAGS_H

#include "cli/options.h"
#include "formats/read_options.h"

void read_flags_add(Arena *arena, Options *options, ReadOptions *read);

/* Only those that say which files a folder stands for. */
void read_flags_add_folders(Arena *arena, Options *options, ReadOptions *read);

#endif
