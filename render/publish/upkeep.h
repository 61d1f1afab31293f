/*
 * Files that are made from data, and kept in step with it. Each is handed over as it should be.
 * One that is not so on disk is either queued for writing or, in a check, reported.
 */
#ifndef PUBLISH_UPKEEP_H
#define PUBLISH_UPKEEP_H

#include "base/writer.h"
#include "output/picture.h"
#include "publish/markers.h"

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const char *remedy; /* for a check, the command that mends things; else NULL */
    Outputs outputs;
} Upkeep;

/* It goes by the picture's stamp, so one that other libraries drew from the same data is current.
 */
void upkeep_picture(Upkeep *upkeep, const Picture *picture);

/* Here and in an SVG, line ends do not count: git may have changed them. */
void upkeep_text(Upkeep *upkeep, const char *path, Bytes content);

/* `inserts` has one for each region. */
void upkeep_document(Upkeep *upkeep, const Source *document, const Regions *regions,
                     const Insert *inserts);

#endif
