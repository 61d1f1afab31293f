/*
 * A file of tests or benchmarks, as its reader found it. It becomes a run and a timing only when
 * all the inputs are read: several files may be one subject, and whether a name needs its class
 * depends on the other files too, or one test would be two rows.
 */
#ifndef FORMATS_SUITE_H
#define FORMATS_SUITE_H

#include "load/batch.h"
#include "model/report.h"

typedef struct {
    const char *name;  /* never NULL; it may repeat */
    const char *scope; /* the class or package that tells it from a namesake; may be NULL */
    const char *brief; /* the telling end of the scope; NULL if that is all of it */
    const char *category;
    Status status;     /* of a test */
    Workload workload; /* without its id; a test's holds its time and message */
} Case;

typedef enum {
    SUITE_NONE,
    SUITE_BENCHMARKS,
    SUITE_TESTS,
} SuiteKind;

typedef struct {
    SuiteKind kind;
    bool may_be_partial; /* the format's producers often write a file for each class */
    LIST(Case) cases;
    Quantity quantity;
    Environment environment; /* in any order */
    const char *time;
    const char *commit;
    /* The rest is not the reader's to set. */
    Report *report;
    Origin origin;
    bool is_folder;  /* it stands for all of its folder */
    bool is_dropped; /* it is empty, or a part of another */
} Suite;

typedef LIST(Suite *) Suites;

/* Adds a test. Its time counts only if it ran. `message` is raw, and may be NULL. */
void suite_add_test(Arena *arena, Suite *suite, Case test, Measure seconds, const char *message);

/* Gives each suite's report its parts, or drops the suite. */
void suites_finish(Arena *arena, const Suites *suites, Diagnostics *diagnostics);

#endif
