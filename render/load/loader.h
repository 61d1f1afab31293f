/*
 * From files to a dataset, with every check on the way: each tool reads its inputs through here,
 * so none can draw or publish what report-validate would refuse.
 */
#ifndef LOAD_LOADER_H
#define LOAD_LOADER_H

#include "formats/read_options.h"
#include "load/batch.h"

/* Keeps the schemas that it has compiled and the files that it has read, in its arena. */
typedef struct Loader Loader;

Loader *loader_new(Arena *arena, size_t max_input, Diagnostics *diagnostics);

/* Reads files and folders, and the task list. What cannot be read is reported and left out. */
Batch loader_fetch(Loader *loader, const Strings *inputs, const ReadOptions *options);

/* The dataset holds the reports that are valid; the diagnostics say whether that is all. */
const Dataset *loader_take(Loader *loader, const Batch *batch, const ReadOptions *options);

/*
 * Whether the timings may share an axis; if not, reports it. loader_take asks this itself when
 * `wanted` shows that they are what will be drawn.
 */
bool loader_timings_agree(Loader *loader, const Dataset *dataset);

#endif
