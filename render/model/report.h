/* What the readers make of the inputs, and all that charts and tables see of them. */
#ifndef MODEL_REPORT_H
#define MODEL_REPORT_H

#include "model/ranking.h"
#include "model/run.h"
#include "model/timing.h"
#include "syntax/source.h"

/* One input. It has whichever parts its format holds, and NULL or nothing for the rest. */
typedef struct {
    const Source *source;
    const char *format; /* "run" */
    const char *kind;   /* "run report" */
    const Ranking *ranking;
    Runs runs;
    const RunPair *pair;
    const Timing *timing;
    const TaskList *tasks;
} Report;

typedef struct {
    LIST(const Report *) reports; /* in the order given */
    const Report *task_list;      /* the one in force, if any */
} Dataset;

typedef enum {
    PART_ANY,
    PART_RANKING,
    PART_RUNS,
    PART_TIMING,
    PART_PAIR,
    PART_COMPARABLE, /* a pair, or the runs or timings that could be one side of one */
} Part;

bool report_has(const Report *report, Part part);

/* How many reports have the part. */
size_t dataset_count(const Dataset *dataset, Part part);

/* The first, or NULL. */
const Ranking *dataset_ranking(const Dataset *dataset);
const TaskList *dataset_tasks(const Dataset *dataset);

/* Reports it as wrong usage if `path` is one of the inputs. */
void dataset_refuse_overwriting(const Dataset *dataset, const char *path, Diagnostics *diagnostics);

Runs dataset_runs(Arena *arena, const Dataset *dataset);
Timings dataset_timings(Arena *arena, const Dataset *dataset);

#endif
