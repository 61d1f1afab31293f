/* Loading inputs as a tool would, and the resulting model as text that a person can diff. */
#ifndef TESTS_SUPPORT_READ_H
#define TESTS_SUPPORT_READ_H

#include "load/loader.h"
#include "support.h"

/* `paths` are relative to `folder`, with a space between them. */
const Dataset *load_paths(const char *folder, const char *paths, const ReadOptions *options);

/* In `text`, ` stands for ". */
const Source *source_of(const char *name, const char *text);
const Dataset *load_source(const Source *source, const ReadOptions *options);

/* tests/data/formats */
const char *fixture_folder(void);

/* A line for each run: "linux: a pass 100, b not_run". */
const char *show_results(const Dataset *dataset);

/* A line for each run: "linux: 3 pass, 1 not_run". */
const char *show_counts(const Dataset *dataset);

/* A line for each row of the timetable: "sort: 0.5 (0.4 to 0.7 of 3) | - error". */
const char *show_times(const Dataset *dataset);

/* "a 2 (1 to 3), b -" */
const char *show_ranking(const Dataset *dataset);

#endif
