/*
 * The files that reports say their tasks produced. A report's names are only ever compared with
 * what a folder is found to hold, and never opened, so they cannot lead anywhere else.
 */
#ifndef PUBLISH_ARTIFACTS_H
#define PUBLISH_ARTIFACTS_H

#include "base/progress.h"
#include "base/stage.h"
#include "model/report.h"
#include "publish/manifest.h"
#include "publish/sanitize.h"

/* One mention of an artifact. */
typedef struct {
    const Artifact *artifact;
    const Run *run;
    const char *task;
    const char *sha256; /* in lower case; NULL if the artifact is missing */
    const char *path;   /* in a bundle; NULL if it is missing. Mentions of one file share it */
} Mention;

typedef LIST(Mention) Mentions;

Mentions artifacts_list(Arena *arena, const Dataset *dataset);

/* Whether a file is what the mention states. If not, it says so, calling the file `name`. */
bool artifact_check(const Mention *mention, const char *name, Sum sum, Diagnostics *diagnostics);

typedef struct {
    Arena *arena;
    const char *folder;
    const Sanitizer *sanitizer; /* the reports' names have been through it */
    Progress *progress;
    Diagnostics *diagnostics;
} Depot;

typedef struct {
    const Mention *mention;
    const char *source;
} Find;

typedef LIST(Find) Finds;

/* Looks for each file under the depot's folder, and reports those that are not there. */
Finds artifacts_find(const Depot *depot, const Mentions *mentions);

/* Copies them, checks what was copied, and adds it to `members`. */
bool artifacts_copy(const Depot *depot, const Finds *finds, Stage *stage, Members *members);

#endif
