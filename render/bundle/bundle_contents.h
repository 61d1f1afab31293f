/* What a bundle really holds, as a folder or as an archive, which is never unpacked to disk. */
#ifndef BUNDLE_BUNDLE_CONTENTS_H
#define BUNDLE_BUNDLE_CONTENTS_H

#include "base/diagnostics.h"
#include "base/digest.h"
#include "base/progress.h"
#include "bundle/artifact_scan.h"

typedef struct {
    const char *path;
    bool is_plain; /* a file, not a link or a device; the rest is only for these */
    FileHash sum;
    Bytes content; /* of the reports and the lists, unless too large; else its data is NULL */
    ArtifactFinding finding; /* of a file under artifacts/ */
} BundleFile;

typedef LIST(BundleFile) BundleContents;

typedef struct {
    Arena *arena;
    const char *bundle;
    size_t max_input;
    Progress *progress;
    Diagnostics *diagnostics;
    const Sanitizer *sanitizer; /* for the artifacts */
} Inspection;

/* False, with a diagnostic, if it cannot all be read. */
bool bundle_contents_read(const Inspection *inspection, BundleContents *contents);

#endif
