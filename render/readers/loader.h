/*
 * From files to a dataset, with every check on the way: each tool reads its inputs through here,
 * so none can draw or publish what report-validate would refuse.
 */
#ifndef READERS_LOADER_H
#define READERS_LOADER_H

#include "model/report.h"

/* Keeps the schemas that it has compiled and the files that it has read, in its arena. */
typedef struct Loader Loader;

typedef LIST(const Source *) Sources;

/* What a folder of inputs is searched for. */
extern const char *const report_suffixes[];

Loader *loader_new(Arena *arena, size_t max_input, Diagnostics *diagnostics);

/*
 * Reads files and folders. `tasks` names the task list; if it is NULL and there is exactly one
 * among the inputs, that one is in force. The dataset holds the reports that are valid, and the
 * diagnostics say whether that is all of them.
 */
const Dataset *loader_read(Loader *loader, const Strings *inputs, const char *tasks);

/* The same for sources at hand. */
const Dataset *loader_take(Loader *loader, const Sources *sources, const Source *tasks);

#endif
