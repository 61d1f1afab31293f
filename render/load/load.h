/*
 * The way in for everything that is drawn or published. The inputs are validated as they are, so
 * that a complaint points into the user's own file. The model is then made from sanitized copies,
 * so that no label, tooltip or table can leak.
 */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "load/loader.h"
#include "sanitize/sanitize.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    size_t max_input;
    SanitizeOptions sanitize;
    bool drops_folders; /* the copies, and so the model, know a file by a safe and unique name */
    const char *base;   /* if set, files are told apart by their paths from this folder */
    Loader *loader;
} Intake;

typedef struct {
    Batch originals;
    const Sanitizer *sanitizer;
    Sources copies;         /* sanitized; the task list too */
    ReadOptions options;    /* as they apply to the copies */
    const Dataset *dataset; /* whose sources are the copies */
} Haul;

Intake intake_new(Arena *arena, size_t max_input, Diagnostics *diagnostics);

/* False, with diagnostics, unless every input is valid. */
bool intake_read(const Intake *intake, const Strings *inputs, const ReadOptions *options,
                 Haul *haul);

/* The same for the haul's originals, which the caller has read. */
bool intake_take(const Intake *intake, const ReadOptions *options, Haul *haul);

/*
 * Notes each report that lacks the part as passed over. False, with a diagnostic, if all do.
 * `needs` says what was looked for: "timings".
 */
bool intake_select(const Dataset *dataset, Part part, const char *needs, Diagnostics *diagnostics);

#endif
