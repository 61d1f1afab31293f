/* Which files are one subject, and what the subjects are called. */
#ifndef LOAD_MERGE_H
#define LOAD_MERGE_H

#include "load/read_reports.h"

/* Makes one run of a folder's files, where they are parts of one, and refuses runs of nothing. */
void merge_folders(const Loader *loader, LoadedInputs *inputs);

/* A lone subject takes its input's label for its name; several become "name (label)". */
void merge_labels(const Loader *loader, const LoadedInputs *inputs, const Strings *labels);

#endif
