/*
 * The one way that tools write files: all of a run's outputs, or none. Each is first written
 * whole beside its target, and only when all are there are they renamed into place. One that
 * replaces a file is synced first, so that a power cut cannot lose both the old and the new.
 */
#ifndef BASE_ATOMIC_WRITE_H
#define BASE_ATOMIC_WRITE_H

#include "base/diagnostics.h"
#include "base/sink.h"
#include "base/text.h"

typedef enum {
    OUTPUT_WRITE,  /* which is refused if the file is an input */
    OUTPUT_EDIT,   /* of an input: a README, or a report under --in-place */
    OUTPUT_REMOVE, /* of an earlier output, once the others are in place */
} OutputAction;

/* Content that is made while it is written. It is the first member of what `write` needs. */
typedef struct Producer { /* False, with a diagnostic, if it fails. */
    bool (*write)(const struct Producer *producer, Sink *sink, Diagnostics *diagnostics);
} Producer;

typedef struct {
    const char *path; /* "-" is standard output */
    Bytes content;
    OutputAction action;
    const Producer *producer; /* if set, it takes the place of `content` */

} Output;

typedef LIST(Output) Outputs;

/*
 * Makes missing folders, keeps an existing file's permissions, and writes through a symbolic
 * link. A file that already has the content is not touched.
 */
bool atomic_write(const Outputs *outputs, Diagnostics *diagnostics);

/* Writes all of `content` to a file descriptor. Returns 0 or an errno value. */
int write_all(int descriptor, Bytes content);

/* Closes it, which can fail too. Returns the earlier `error` if there is one, else this step's. */
int close_file(int descriptor, int error);

/* False, with a diagnostic about the "file" or "folder", if `error` is an errno value. */
bool write_succeeded(Diagnostics *diagnostics, const char *path, const char *noun, int error);

#endif
