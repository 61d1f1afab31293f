/*
 * A figure's `filter` or `columns` leaves a part of its inputs out. Those inputs are withheld from
 * the bundle, and each figure that reads them publishes its own rows and columns, as an extract.
 */
#ifndef BUNDLE_EXTRACTS_H
#define BUNDLE_EXTRACTS_H

#include "bundle/artifacts.h"
#include "bundle/manifest.h"
#include "report/report_charts.h"

typedef struct {
    ArtifactFilter filter; /* admits the artifacts of the results that are published */
    const Site *site;
    const SanitizedInputs *copies;
    GHashTable *withheld; /* from each such sanitized source to its original */
} Extracts;

Extracts extracts_plan(Arena *arena, const Site *site, const SanitizedInputs *copies);

bool extracts_withhold(const Extracts *extracts, const Source *source);

/* The sources of a set are all withheld, or none is. */
bool extracts_withhold_set(const Extracts *extracts, const SanitizedSet *set);

/* As CSV. */
Bytes extracts_content(Arena *arena, const DrawnFigure *figure);

ExtractSources extracts_sources(Arena *arena, const Extracts *extracts, const SanitizedSet *set);

#endif
