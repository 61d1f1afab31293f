/*
 * One reader for each input format. A JSON format's schema states the structure, so `read` meets
 * only documents that passed it: it checks the arithmetic, and fills in the report. A reader of
 * tests or benchmarks fills in the suite instead, from which the loader makes the report's parts.
 */
#ifndef READERS_READER_H
#define READERS_READER_H

#include "base/place.h"
#include "base/syntax.h"
#include "readers/read_options.h"
#include "readers/suite.h"

/* Which options some input had a use for. */
typedef struct {
    bool metric;
    bool columns; /* --name, --value and --missing */
    bool interval;
    bool direction;
} Uptake;

typedef struct {
    Arena *arena;
    const Source *source;
    const Document *document; /* NULL unless the source is JSON; of JSON Lines, the first line */
    Documents lines;          /* all of them */
    const Report *task_list;  /* the one in force, or NULL */
    const ReadOptions *options;
    Diagnostics *diagnostics;
    Uptake *uptake;
    Report *report;
    Suite *suite;
} Reading;

enum {
    MOST_TELLTALES = 4,
    /* Short rows are filled out, so a small file could otherwise ask for any amount of memory. */
    MOST_CELLS = 10 * 1000 * 1000
};

typedef struct {
    const char *format; /* for --from; also names a JSON format's schema/FORMAT.schema.json */
    const char *kind;
    const char *version; /* the schema_version that says so, if it is a string */
    /*
     * Keys, two of which give a JSON format away if the version is absent or wrong. "a.b" is the
     * key b in a or, if a is an array, in its first element.
     */
    const char *telltales[MOST_TELLTALES];
    void (*read)(const Reading *reading); /* NULL where the schema says it all */
    Syntax syntax;
    bool (*recognise)(const Source *source); /* where neither keys nor the syntax can tell */
} Reader;

void read_source_review(const Reading *reading);
void read_run(const Reading *reading);
void read_task_list(const Reading *reading);
void read_correctness_ab(const Reading *reading);
void read_perf(const Reading *reading);
void read_perf_ab(const Reading *reading);
void read_perf_gate(const Reading *reading);
void read_cleanroom(const Reading *reading);
void read_arena(const Reading *reading);
void read_junit(const Reading *reading);
void read_ctrf(const Reading *reading);
void read_hyperfine(const Reading *reading);
void read_gbench(const Reading *reading);
void read_pytest_benchmark(const Reading *reading);
void read_go_bench(const Reading *reading);
void read_csv(const Reading *reading);

bool recognise_junit(const Source *source);
bool recognise_csv(const Source *source);

/* NULL if it is no format of ours. `document` is NULL unless the source is JSON. */
const Reader *reader_recognise(const Source *source, Syntax syntax, const Document *document);

/* The JSON Lines format whose rows the document holds in an array instead, or NULL. */
const Reader *reader_of_elements(const Document *document);

/* The reader that --from names, or NULL. */
const Reader *reader_named(const char *format);

/* Every format that we read, for messages: "run report, ..." and "run, ...". */
const char *reader_kinds(Arena *arena);
const char *reader_formats(Arena *arena);

#endif
