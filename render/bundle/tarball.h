/* A staged bundle as a .tar.gz that says nothing of the machine or the moment that packed it. */
#ifndef BUNDLE_TARBALL_H
#define BUNDLE_TARBALL_H

#include "base/progress.h"
#include "base/staged_dir.h"
#include "base/timestamp.h"
#include "bundle/manifest.h"

typedef struct {
    const char *path;
    const char *top; /* the one folder in it */
    Timestamp date;
    Progress *progress;
} Tarball;

/* Writes it as the stage's companion. False, with a diagnostic, on failure. */
bool tarball_write(Arena *arena, const Tarball *tarball, StagedDir *stage, const Members *members,
                   Diagnostics *diagnostics);

#endif
