/*
 * Files that are made from data, and kept in step with it. Each is handed over as it should be.
 * One that is not so on disk is either queued for writing or, in a check, reported.
 */
#ifndef README_SYNC_OUTPUTS_H
#define README_SYNC_OUTPUTS_H

#include "base/atomic_write.h"
#include "output/picture.h"
#include "syntax/markers.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *remedy; /* for a check, the command that mends things; else NULL */
    Outputs outputs;
} OutputSync;

/* It goes by the picture's stamp, so one that other libraries drew from the same data is current.
 */
void sync_picture(OutputSync *sync, const Picture *picture);

void sync_stale_page(OutputSync *sync, const char *path);

/* Here and in an SVG, line ends do not count: git may have changed them. */
void sync_text(OutputSync *sync, const char *path, Bytes content);

/* `inserts` has one for each region. */
void sync_document(OutputSync *sync, const Source *document, const Regions *regions,
                   const Insert *inserts);

#endif
