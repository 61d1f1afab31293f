/* The files that a command line stands for, read from disk but not yet understood. */
#ifndef LOAD_BATCH_H
#define LOAD_BATCH_H

#include "syntax/source.h"

/* The operand that a file came from. Either may be NULL. */
typedef struct {
    const char *folder;
    const char *label;
} Origin;

typedef struct {
    Sources sources;
    const Source *tasks;  /* may be NULL */
    LIST(Origin) origins; /* by position, so that a source may be replaced by an edited copy */
} Batch;

/* What a folder of inputs is searched for. */
extern const char *const report_suffixes[];

/* What cannot be read is reported and left out. `labels` go with the inputs in turn. */
Batch batch_read(Arena *arena, const Strings *inputs, const Strings *labels, size_t limit,
                 Diagnostics *diagnostics);

/* Empty for a source that was added by hand. */
Origin batch_origin(const Batch *batch, size_t index);

#endif
