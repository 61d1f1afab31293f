/*
 * Finding local paths, host names and redacted words in plain text, and taking them out. Nothing
 * here knows a file format: a format only says how it escapes a character.
 */
#ifndef SANITIZE_LEAKS_H
#define SANITIZE_LEAKS_H

#include "base/rule.h"
#include "sanitize/escaping.h"
#include "sanitize/local_path.h"

#define LEAKS_PLACEHOLDER "redacted"

typedef struct LeakFinder LeakFinder;

/* `found` is to become `placeholder` followed by `kept`, which is a part of it. */
typedef struct {
    Rule rule;
    const char *what; /* for messages: "a local path" */
    Bytes found;
    const char *placeholder; /* needs escaping in no format */
    Bytes kept;
} Leak;

typedef struct {
    const LeakFinder *finder;
    PathSearch paths;
    const char *at;
    const char *non_path_end;
} LeakSearch;

typedef struct {
    Escaping escaping;
    PathHint hint;
    GHashTable *suffixes; /* from a leak's text to what must follow its replacement; may be NULL */
} Removal;

LeakFinder *leaks_finder_new(Arena *arena, const Strings *roots, const Strings *hosts,
                             const Strings *redactions);

/* Goes through the leaks in `text`, which is valid UTF-8, in order. */
LeakSearch leaks_search(const LeakFinder *finder, const char *text, PathHint hint);
bool leaks_next(LeakSearch *search, Leak *leak);

bool leaks_exist(const LeakFinder *finder, const char *text, PathHint hint);

/* Edits `escaped` until it has no leak. All that is kept keeps its own escapes. */
void leaks_remove(const LeakFinder *finder, const Removal *removal, GString *escaped);

#endif
