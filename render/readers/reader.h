/*
 * One reader for each input format. Its schema states the structure, so `read` meets only
 * documents that passed it: it checks the arithmetic, and fills in the report.
 */
#ifndef READERS_READER_H
#define READERS_READER_H

#include "base/place.h"
#include "model/report.h"

typedef struct {
    Arena *arena;
    const Document *document;
    const Report *task_list; /* the one in force, or NULL */
    Report *report;
} Reading;

enum {
    MOST_TELLTALES = 4
};

typedef struct {
    const char *format; /* also names the schema: schema/FORMAT.schema.json */
    const char *kind;
    const char *version; /* the schema_version that says so, if it is a string */
    /* Top-level keys, two of which give the format away if the version is absent or wrong. */
    const char *telltales[MOST_TELLTALES];
    void (*read)(const Reading *reading); /* NULL where the schema says it all */
} Reader;

void read_source_review(const Reading *reading);
void read_run(const Reading *reading);
void read_task_list(const Reading *reading);
void read_correctness_ab(const Reading *reading);
void read_perf(const Reading *reading);
void read_perf_ab(const Reading *reading);
void read_perf_gate(const Reading *reading);

/* The reader for a document, or NULL with a diagnostic that lists what we read. */
const Reader *reader_recognise(Arena *arena, const Document *document);

#endif
