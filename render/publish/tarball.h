/* A staged bundle as a .tar.gz that says nothing of the machine or the moment that packed it. */
#ifndef PUBLISH_TARBALL_H
#define PUBLISH_TARBALL_H

#include "base/moment.h"
#include "base/progress.h"
#include "base/stage.h"
#include "publish/manifest.h"

typedef struct {
    const char *path;
    const char *top; /* the one folder in it */
    Moment date;
    Progress *progress;
} Tarball;

/* Writes it as the stage's companion. False, with a diagnostic, on failure. */
bool tarball_write(Arena *arena, const Tarball *tarball, Stage *stage, const Members *members,
                   Diagnostics *diagnostics);

#endif
