/*
 * The one way in: from files to a dataset, with every check on the way, so that no tool can draw
 * or publish what report-validate would refuse. Each input is read once, as it is, so a complaint
 * points into the user's own file and no number depends on the sanitizer.
 */
#ifndef LOAD_LOAD_H
#define LOAD_LOAD_H

#include "formats/read_options.h"
#include "load/batch.h"
#include "model/dataset.h"
#include "sanitize/sanitize.h"

/* What cannot be read is reported and left out. It includes the options' task list. */
Batch load_files(Loader *loader, const Strings *inputs, const ReadOptions *options);

/* The reports that are valid, with their text as it is. The diagnostics say whether that is all. */
const Dataset *load_unsanitized(Loader *loader, const Batch *batch, const ReadOptions *options);

/* With nothing local in any name or message. NULL, with diagnostics, unless all are valid. */
const Dataset *load(Loader *loader, const Strings *inputs, const ReadOptions *options);

/*
 * Sanitizes batch_all_sources, which need not be reports. False, with diagnostics, if that would
 * change a status, a value or a hash.
 */
bool load_copies(const Loader *loader, const Batch *batch, const ReadOptions *options,
                 const Sanitizer *sanitizer, Sources *copies);

/* Inputs that are read together, and how. */
typedef struct {
    Strings inputs;
    ReadOptions options;
} InputSet;

typedef LIST(InputSet) InputSets;

typedef struct {
    Batch batch;            /* of the sanitized sources */
    ReadOptions options;    /* as they apply to those */
    const Dataset *dataset; /* read from those */
} SanitizedSet;

/* The inputs as they may be published. */
typedef struct {
    const Sanitizer *sanitizer;
    Sources sources;         /* of all sets, each once, under safe and unique names */
    Sources originals;       /* of those, in their order */
    LIST(SanitizedSet) sets; /* one for each that was asked for */
} SanitizedInputs;

/* False, with diagnostics, unless the inputs are all valid and their copies say the same. */
bool load_sanitized(Loader *loader, const InputSets *sets, const SanitizeOptions *sanitize,
                    SanitizedInputs *copies);

#endif
