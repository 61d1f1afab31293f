/* What a bundle says that it holds: manifest.json, as schema/manifest.schema.json describes it. */
#ifndef BUNDLE_MANIFEST_H
#define BUNDLE_MANIFEST_H

#include "base/digest.h"
#include "formats/read_options.h"
#include "sanitize/edition.h"
#include "syntax/document.h"

#define MANIFEST_NAME "manifest.json"

typedef enum {
    ROLE_REPORT,
    ROLE_TASKS,
    ROLE_CHART,
    ROLE_ARTIFACT,
    ROLE_DOCUMENT,
    ROLE_PAGE,
    ROLE_EXTRACT,
    ROLE_COUNT,
} Role;

/* An input that is not in the bundle. */
typedef struct {
    const char *name;
    FileHash sum; /* of the user's own file */
} ExtractSource;

typedef LIST(ExtractSource) ExtractSources;

typedef struct {
    const char *path;
    Role role;
    FileHash sum;
    bool is_allowed;        /* an artifact that --allow-artifact names */
    ExtractSources sources; /* of an extract; they are only written */
} Member;

typedef LIST(Member) Members;

/* Reports that are read together, in a bundle whose figures each have their own. */
typedef struct {
    Strings reports;   /* their paths */
    const char *tasks; /* may be NULL */
    ReadOptions read;
} ManifestSet;

typedef struct {
    const char *title;
    const char *date; /* RFC 3339; may be NULL */
    bool has_artifacts;
    ReadOptions read;       /* as much of them as it takes to read the reports again */
    LIST(ManifestSet) sets; /* if there are any, they take the place of `read` */
    Edition edition;        /* of the rules that the reports were sanitized by */
    Strings kept;           /* what --keep named */
    Strings omitted;        /* the hashes of the artifacts that --omit-artifact names */
    Members members;
} Manifest;

/* Sorts the members by path, as they are written. */
Bytes manifest_write(Arena *arena, Manifest *manifest);

/* NULL, with diagnostics, if it is not valid. */
const Manifest *manifest_read(Arena *arena, const Source *source, Diagnostics *diagnostics);

#endif
