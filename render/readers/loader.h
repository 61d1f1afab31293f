/*
 * From files to a dataset, with every check on the way: each tool reads its inputs through here,
 * so none can draw or publish what report-validate would refuse.
 */
#ifndef READERS_LOADER_H
#define READERS_LOADER_H

#include "readers/read_options.h"

/* Keeps the schemas that it has compiled and the files that it has read, in its arena. */
typedef struct Loader Loader;

/* What a folder of inputs is searched for. */
extern const char *const report_suffixes[];

Loader *loader_new(Arena *arena, size_t max_input, Diagnostics *diagnostics);

/* The inputs, read from disk but not yet understood. */
typedef struct {
    Sources sources;
    const Source *tasks; /* may be NULL */
} Batch;

/* Reads files and folders, and the task list. What cannot be read is reported and left out. */
Batch loader_fetch(Loader *loader, const Strings *inputs, const ReadOptions *options);

/* The dataset holds the reports that are valid; the diagnostics say whether that is all. */
const Dataset *loader_take(Loader *loader, const Batch *batch, const ReadOptions *options);

#endif
