/*
 * Finding what is local or secret in plain text, and taking it out. Nothing here knows a file
 * format: a format only says how it escapes a character, and what a text is for.
 */
#ifndef SANITIZE_LEAKS_H
#define SANITIZE_LEAKS_H

#include "base/rule.h"
#include "sanitize/edition.h"
#include "sanitize/escaping.h"
#include "sanitize/fields.h"

/* What is to be looked for, besides what can be told by its shape. */
typedef struct {
    Strings roots;
    Strings kept;
    Strings redactions;
    Strings hosts;
    Strings users;
    Strings secrets;
    GHashTable *folders; /* as in PathSearch */
    Edition edition;
    bool reuses_placeholders; /* although a sanitized copy among the sources has them */
} LeakTargets;

typedef struct LeakFinder LeakFinder;

/* `found` is to become `placeholder` followed by `kept`, which is a part of it. */
typedef struct {
    Rule rule;
    const char *what; /* for messages: "a local path" */
    Bytes found;
    const char *placeholder; /* NULL if it stays, and is only worth a warning */
    Bytes kept;
    Bytes user; /* whose home folder a path leads through */
} Leak;

typedef struct {
    const LeakFinder *finder;
    SpanField field;
    PathSearch paths;
    const char *at;
    const char *non_path_end;
    const char *web_address_end;
    bool is_plain;            /* so it can hold only a word, or a secret of a known shape */
    const char *next_at_sign; /* or the end of the text; NULL until it is looked for */
} LeakSearch;

/* Either table may be NULL. */
typedef struct {
    Escaping escaping;
    SpanField field;
    GHashTable *suffixes;     /* from a leak's text to what must follow its replacement */
    GHashTable *path_numbers; /* from a local_path_key to "~2" or the like */
} Removal;

const LeakFinder *leaks_finder_new(Arena *arena, const LeakTargets *targets);

/* One that knows the same folders, and no word. */
const LeakFinder *leaks_finder_of_paths(Arena *arena, const LeakFinder *finder);

/* Goes through the leaks in `text`, which is valid UTF-8, in order. */
LeakSearch leaks_search(const LeakFinder *finder, const char *text, SpanField field);
bool leaks_next(LeakSearch *search, Leak *leak);

/* Whether there is one to take out. */
bool leaks_exist(const LeakFinder *finder, const char *text, SpanField field);

/* Edits `escaped` until it has no leak. All that is kept keeps its own escapes. */
void leaks_remove(const LeakFinder *finder, const Removal *removal, GString *escaped);

/* The same for plain text, with no suffixes or numbers. */
char *leaks_removed(Arena *arena, const LeakFinder *finder, const char *text, SpanField field);

#endif
