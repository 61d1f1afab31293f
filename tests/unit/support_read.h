/* Loading inputs as a tool would, and the resulting model as text that a person can diff. */
#ifndef TESTS_SUPPORT_READ_H
#define TESTS_SUPPORT_READ_H

#include "load/load.h"
#include "model/selection.h"
#include "support.h"

/* `paths` are relative to `folder`, with a space between them. */
const Dataset *load_paths(const char *folder, const char *paths, const ReadOptions *options);

/* In `text`, ` stands for ". */
const Source *source_of(const char *name, const char *text);
const Dataset *load_source(const Source *source, const ReadOptions *options);

/* LOAD(options, "a.csv", "text", "b.csv", "text") */
#define LOAD(options, ...) load_texts((const char *const[]){__VA_ARGS__, NULL}, options)
const Dataset *load_texts(const char *const *names_and_texts, const ReadOptions *options);

/* For a list in the options, even in a static table. */
// clang-format off
#define WORDS(...) {(const char *[]){__VA_ARGS__}, .count = sizeof(const char *[]){__VA_ARGS__} / sizeof(char *)}
// clang-format on

/* "1.5" or "-" */
const char *show_measure(Measure measure);

/* tests/data/formats */
const char *fixture_folder(void);

/* A line for each run: "linux: a pass 100, b not_run". */
const char *show_results(const Dataset *dataset);

/* A line for each run: "linux: 3 pass, 1 not_run". */
const char *show_counts(const Dataset *dataset);

/* A line for each row of the timings: "sort: 0.5 (0.4 to 0.7 of 3) | - error". */
const char *show_times(const Dataset *dataset);
const char *show_timing_pivot(const Dataset *dataset, const Selection *selection);

/* "a 2 (1 to 3), b -" */
const char *show_ranking(const Dataset *dataset);
const char *show_leaderboard(const Dataset *dataset, const Selection *selection);

#endif
