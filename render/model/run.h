/* One subject's results, as a report gives them. Strings may be NULL unless noted. */
#ifndef MODEL_RUN_H
#define MODEL_RUN_H

#include "base/measure.h"
#include "base/names.h"
#include "model/environment.h"
#include "model/status.h"

typedef struct {
    const char *id; /* never NULL */
    const char *category;
    double weight;
} Task;

typedef struct {
    LIST(Task) tasks;
    Names ids; /* numbered as `tasks` is */
} TaskList;

typedef struct {
    const char *filename; /* never NULL */
    const char *sha256;
    Measure size;
    bool missing; /* the run says that it never produced the file */
} Artifact;

typedef struct {
    const char *task; /* never NULL, and unique in the run */
    const char *category;
    /* Both or neither: the task is one aspect of an item, such as one check of a command. */
    const char *item;
    const char *aspect;
    Status status;
    Measure value; /* absent unless attempted */
    Measure seconds;
    const char *message;
    LIST(Artifact) artifacts;
} Result;

typedef enum {
    VERDICT_NONE,
    VERDICT_PASS,
    VERDICT_REJECT,
    VERDICT_ERROR,
} Verdict;

typedef struct {
    const char *name;  /* never NULL */
    const char *file;  /* never NULL */
    const char *genre; /* picks the nouns and the caveat in the wording: "tests" */
    bool is_nameless;  /* it is all of a table that has no column of names */
    Verdict verdict;
    const char *backend;
    const char *edition; /* which version of the task set was asked */
    const char *time;    /* RFC 3339 */
    const char *commit;
    Environment environment;
    LIST(Result) results;
    Measure stated_score; /* only where the report scores tasks that never ran as zeros */
} Run;

typedef LIST(const Run *) Runs;

/* The same checks before and after a change. */
typedef struct {
    Run before;
    Run after;
} RunPair;

/* "PASS", "REJECT" or "ERROR"; NULL if there is none. */
const char *verdict_id(Verdict verdict);

/* The day of the run, or NULL. */
const char *run_date(Arena *arena, const Run *run);

#endif
