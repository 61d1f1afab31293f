/*
 * What a format's reader is given, and how it fills in its report. All of it is in an arena that
 * is dropped once the report has been copied, so a reader need keep and free nothing.
 */
#ifndef FORMATS_READ_CONTEXT_H
#define FORMATS_READ_CONTEXT_H

#include "base/names.h"
#include "formats/read_options.h"
#include "model/dataset.h"
#include "syntax/json_location.h"

/* Which options some input had a use for. */
typedef struct {
    bool columns; /* --name, --value and --missing */
    bool missing; /* that one alone */
    bool interval;
    bool records;
    bool pattern;
    bool cluster;
    bool retries;
} UsedOptions;

typedef struct ReportIndex ReportIndex;

typedef struct {
    Arena *arena;
    Arena *task_arena; /* lasts, since tasks are too many to copy. Their texts are copied */
    const Source *source;
    const Document *document; /* NULL unless the source is JSON; of JSON Lines, the first line */
    Documents lines;          /* all of them */
    const Report *task_list;  /* the one in force, or NULL */
    const Names *task_names;  /* numbered as its tasks are */
    const ReadOptions *options;
    Diagnostics *diagnostics;
    UsedOptions *used;
    Report *report;
    ReportIndex *index;
} ReadContext;

ReportIndex *report_index_new(Arena *arena);

/* A run without a subject is named after the file. */
Run *add_run(const ReadContext *reading, Run run);

/* Each gives the report's own copy, which it adds if it is new. The first metric is the usual. */
Task *add_task(const ReadContext *reading, Task task);
Metric *add_metric(const ReadContext *reading, Metric metric);

/* The same for one of the `known`, or else a counter that a benchmark's author made up. */
Metric *add_metric_named(const ReadContext *reading, const char *id, const Metric *known,
                         size_t count);

/*
 * These stay in place until the run gets its next result. A judged one gets its status's score and,
 * under --retries, is an attempt.
 */
Result *add_result(const ReadContext *reading, Run *run, Task task, Status status);
Result *find_or_add_result(const ReadContext *reading, Run *run, Task task);

/* The result's value of that metric, which stays in place until it gets another. */
Value *find_or_add_value(const ReadContext *reading, Result *result, const Metric *metric);

/*
 * Does nothing if the sample is absent. Otherwise a result that was not run is now measured.
 * The loader makes the estimate the median of the samples.
 */
void add_sample(const ReadContext *reading, Result *result, const Metric *metric, Measure sample);

/* Gives a value that was measured the interval of ± `margin`, if that is present and above 0. */
void value_set_margin(Value *value, Measure margin);

/* The same for a standard error, whose interval is the 95% one. */
void value_set_error(Value *value, Measure error);

/* What a producer says of one entry. Its time counts only if it ran. */
typedef struct {
    Status status;
    Measure seconds;
    const char *message; /* raw; may be NULL */
    /* The producer says that it follows a failed attempt: an earlier entry of the test, if any. */
    bool is_retry;
} TestEntry;

/* Of attempts, the last that ran decides, and a pass after a failure is flaky. */
Result *add_test_entry(const ReadContext *reading, Run *run, Task task, TestEntry entry);

/* The same, where the producer knows of no retries. */
Result *add_test(const ReadContext *reading, Run *run, Task task, Status status, Measure seconds,
                 const char *message);

/* Whether the run has a test entry for the task. */
bool has_test(const ReadContext *reading, Run *run, Task task);

/* An error row for a suite, a package or a run that broke outside any test. It fails a gate. */
void add_crash(const ReadContext *reading, Run *run, const char *name, const char *message);

/*
 * For a name that every row under it repeats, such as a suite's. A very long one is cut, and ends
 * in a digest that keeps it apart from others.
 */
const char *bounded_name(Arena *arena, const char *name);

#endif
