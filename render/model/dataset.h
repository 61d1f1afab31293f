/*
 * The one long table that every format is read into and every view is made from. It holds only the
 * results that exist, and each distinct name once. Strings may be NULL unless noted.
 */
#ifndef MODEL_DATASET_H
#define MODEL_DATASET_H

#include "base/measure.h"
#include "model/environment.h"
#include "model/metric.h"
#include "model/status.h"
#include "model/votes.h"
#include "stats/interval_method.h"
#include "syntax/source.h"

typedef struct {
    const Metric *metric;
    Measure estimate; /* the median, if there are samples */
    Measure low;      /* an interval or a range that the report states */
    Measure high;
    IntervalMethod method; /* of those ends */
    Measure error;         /* the standard error, where the report states it */
    Numbers samples;       /* none if the estimate is all there is */
    size_t count;          /* of the samples behind an estimate, where the report leaves them out */
    Measure deviation;     /* their standard deviation, where the report states it instead */
    Measure ratio;         /* to the run's baseline, as the report states it */
} Value;

/* What else a producer may say of a test, in the order in which it is used to tell tests apart. */
typedef enum {
    TRAIT_PROJECT, /* or browser */
    TRAIT_SUITE,
    TRAIT_FILE,
    TRAIT_ID,
    TRAIT_COUNT,
} TaskTrait;

/* Where a test is written, as its report says. It is not sanitized, so no figure shows it. */
typedef struct {
    const char *file;
    size_t line; /* from 1; 0 is the file as a whole */
} TestPlace;

/* What was asked: a test, a benchmark, a prompt, a table's column. Results share it. */
typedef struct {
    const char *name;  /* never NULL; it may repeat */
    const char *scope; /* the class or package that tells it from others of that name */
    const char *brief; /* the telling end of the scope; NULL if that is all of it */
    const char *id;    /* unique in each run, and the same in all; set once all are read */
    const char *category;
    const char *description;
    /* Both or neither: the task is one aspect of an item, such as one check of a command. */
    const char *item;
    const char *aspect;
    Measure weight;
    Facts parameters;
    const char *traits[TRAIT_COUNT];
    TestPlace place;
    /* Its name with an end that may not belong to it, as the "-8" of Go's "Decode/utf-8". */
    const char *long_name;
    const char *group; /* if a run has it more than once, and this is a later one: the first's id */
    bool is_crash;     /* it stands for a suite or a run that broke, and is there only if one did */
} Task;

typedef struct {
    const char *filename; /* never NULL */
    const char *sha256;
    Measure size;
    bool missing;                /* the run says that it never produced the file */
    const char *secret_variable; /* whose value the run saw in it */
    size_t secret_line;
} Artifact;

typedef struct {
    Task *task;
    Status status;
    bool is_flaky; /* it passed, but only on a retry */
    Measure score; /* out of 100; absent unless the task was attempted and judged */
    const char *message;
    const char *cluster; /* its cell in the report's column of clusters */
    LIST(Value) values;
    LIST(Artifact) artifacts;
} Result;

/* The first four are judged: their results pass or fail. The others only hold numbers. */
typedef enum {
    RUN_TASKS,
    RUN_TESTS,
    RUN_AUDIT,
    RUN_PROMPTS,
    RUN_TABLE,
    RUN_BENCHMARKS,
    RUN_REVIEW, /* its first result is the total, and the others are the rubric's categories */
} RunKind;

typedef enum {
    VERDICT_NONE,
    VERDICT_PASS,
    VERDICT_REJECT,
    VERDICT_ERROR,
} Verdict;

/* Zeroed, a run's results are single attempts. */
typedef struct {
    size_t k;
    size_t fewest; /* attempts at a task that is scored */
    size_t most;
} PassAt;

/* What a history says of a run's commit, beside its name and its date. */
typedef struct {
    const char *subject;    /* the first line of its message */
    const char *repository; /* its web address */
    Strings parents;        /* their hashes */
    size_t depth;           /* how many commits lead up to it, itself included; 0 if not known */
    bool is_accepted;       /* what got worse with it was meant to */
} CommitDetails;

typedef struct Report Report;

/* One subject's results. */
typedef struct {
    RunKind kind;
    const char *subject; /* never NULL */
    const char *file;    /* never NULL; a folder, if the run is all of one */
    const Report *report;
    bool is_named_after_file;
    const char *time; /* RFC 3339 */
    const char *commit;
    const char *branch;
    CommitDetails commit_details;
    size_t place; /* in a table whose dates give an order, but no days; from 1 */
    const char *backend;
    const char *subfolder; /* of the folder that was named, unless it only numbers a repeat */
    const char *edition;   /* which version of the task set was asked */
    const char *baseline;  /* the subject that its stated ratios refer to */
    Environment environment;
    Measure load;     /* the load average for each processor, when it began */
    Facts settings;   /* what two runs should share to be compared, but no caption states */
    Facts parameters; /* of a wide table's row, which its subject's name ends with */
    Facts details;    /* of the subject: its "version", "grade", "url" or "note" */
    Facts metadata;   /* its cells in a table, if they are asked for; NULL where its rows differ */
    Verdict verdict;
    Unrated unrated;
    Measure stated_score;    /* only where the report scores tasks that never ran as zeros */
    const char *pass_column; /* if it was a table: the column whose 1 is a pass */
    PassAt pass_at;
    LIST(Result) results;
} Run;

typedef LIST(const Run *) Runs;

/* One input: where its runs came from, and what it says of them all. */
struct Report {
    const Source *source;
    const char *format; /* "run" */
    const char *kind;   /* "run report" */
    const char *label;  /* what the user calls it */
    LIST(Run *) runs;
    LIST(Task *) tasks; /* a task list has nothing else */
    LIST(Metric *) metrics;
    Votes votes;            /* what its results were worked out from */
    const char *excerpt;    /* of a long source: enough of its rows to hold every name in it */
    Metrics chosen;         /* what is drawn and gated */
    Metrics ranked;         /* a leaderboard's columns; none if nothing says which ranks */
    bool has_asked_metrics; /* the user chose those, not the format */
    bool is_comparison;     /* its first run is the baseline of the others */
    bool is_history;        /* its runs are of commits or dates, not of rivals */
    bool is_wide;           /* each task is a metric of its own, as a wide table's columns are */
    bool is_interleaved;    /* its runs took turns, a sample at a time */
    bool has_own_intervals; /* its ranges are what a harness states, not its samples' extremes */
    const char *cluster;    /* what --cluster names, if that applies to it */
    const char *title;
    const char *method;
    const char *boundary; /* what kind of evidence a review rests on */
    const char *date;
    const char *others_date; /* when the rest were reviewed, if the first was reviewed again */
    Measure maximum;         /* the most that can be had */
    Measure bound;           /* of a gate: no ratio may exceed it, and the ratios are paired */
};

typedef LIST(const Report *) Reports;

typedef struct {
    Reports reports;         /* in the order given */
    const Report *task_list; /* the one in force, if any */
} Dataset;

/* A status, and the score or the number that goes with it. Zeroed, it was not run. */
typedef struct {
    Status status;
    Measure value;
    bool is_flaky;
} Outcome;

/* One mention of an artifact. */
typedef struct {
    const Artifact *artifact;
    const Run *run;
    const char *task;
    const char *sha256; /* in lower case; NULL if the artifact is missing */
    const char
        *path; /* in a bundle; NULL if it is missing or omitted. Mentions of one file share it */
} ArtifactRef;

typedef LIST(ArtifactRef) ArtifactRefs;

typedef bool RunTest(const Run *run);

Runs dataset_runs(Arena *arena, const Dataset *dataset, RunTest *is_wanted);
bool report_has(const Report *report, RunTest *is_wanted);

bool run_is_judged(const Run *run);
bool run_is_of_history(const Run *run);

/* Whether other work had taken every processor. */
bool run_is_busy(const Run *run);

/* Whether its tests' times are the report's timings, which they are not beside benchmarks. */
bool run_is_timed_by_tests(const Run *run);

/* How many votes its result rests on. Its report is of votes. */
size_t run_votes(const Run *run);

/* The metrics that are chosen in the runs' reports, each once. */
Metrics runs_metrics(Arena *arena, const Runs *runs);

/* False, with a diagnostic, if the runs measure unlike things and nobody chose a metric. */
bool runs_measure_alike(const Runs *runs, Diagnostics *diagnostics);

/* Its value of that metric or of one like it, or NULL. */
const Value *result_value(const Result *result, const Metric *metric);

/* Its status and score or, given a metric, its value of that. `result` may be NULL. */
Outcome result_outcome(const Result *result, const Metric *metric);

/* What --cluster takes for reports that have no columns. */
#define CLUSTER_BY_CATEGORY "category"

/* NULL unless it is in one. `category` is its task's, which a task list may give. */
const char *result_cluster(const Run *run, const Result *result, const char *category);

/* Its samples, or else its one estimate, borrowed. `value` may be NULL. */
Numbers value_samples(const Value *value);

/* How long a judged task took. */
Measure result_seconds(const Result *result);

/* The id that it shares with the tests of its name that nothing tells apart. */
const char *task_group(const Task *task);

double task_weight(const Task *task);

/* The first ratio that is beyond the report's bound, or NULL. */
const Result *report_beyond_bound(const Report *report);

/* "tests", "audit", "prompts" or "table"; NULL for the other kinds. */
const char *run_kind_id(RunKind kind);

/* "PASS", "REJECT" or "ERROR"; NULL if there is none. */
const char *verdict_id(Verdict verdict);

#endif
