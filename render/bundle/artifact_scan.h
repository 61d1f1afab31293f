/* Searches an artifact, piece by piece, for what must not be published. It cannot be edited. */
#ifndef BUNDLE_ARTIFACT_SCAN_H
#define BUNDLE_ARTIFACT_SCAN_H

#include "sanitize/sanitize.h"

typedef struct {
    bool is_text;     /* a binary file is not searched */
    const char *leak; /* the first: "a home folder". NULL if there is none */
    size_t line;
    size_t column;
} ArtifactFinding;

/* Zeroed but for its sanitizer, it is at the start of a file. */
typedef struct {
    const Sanitizer *sanitizer;
    ArtifactFinding finding;
    GString *line; /* what there is of it so far; NULL before the first piece */
    size_t line_breaks;
} ArtifactScan;

void artifact_scan_add(ArtifactScan *scan, Bytes piece);
ArtifactFinding artifact_scan_finish(ArtifactScan *scan);

/* Of a whole file. */
ArtifactFinding artifact_scan_file(const Sanitizer *sanitizer, const char *path);

#endif
