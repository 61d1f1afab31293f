/* -o and --format, for a tool that writes one figure to any number of files. */
#ifndef CLI_OUTPUT_FLAGS_H
#define CLI_OUTPUT_FLAGS_H

#include "cli/tool.h"
#include "output/writer.h"

typedef struct {
    const Writer *writers; /* the first is the default */
    Strings paths;
    unsigned format; /* counts from 1; 0 unless it is given */
} OutputRequest;

void output_flags_add(Tool *tool, OutputRequest *request);

/* False, with a diagnostic, if a path's format is not clear. */
bool output_flags_check(Tool *tool, const OutputRequest *request);

/* By its extension, else by --format, else the default. */
const Writer *output_flags_writer(const OutputRequest *request, const char *path);

#endif
