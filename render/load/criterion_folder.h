/* Criterion's target/criterion, which holds one run as a few small files for each benchmark. */
#ifndef LOAD_CRITERION_FOLDER_H
#define LOAD_CRITERION_FOLDER_H

#include "load/batch.h"

/*
 * Gathers the latest run's files into one JSON document, and returns the name under which the
 * loader now has that. NULL for any other folder.
 */
const char *criterion_folder_gather(Loader *loader, const char *folder);

#endif
