/*
 * Finding local paths, host names and redacted words in plain text, and taking them out. Nothing
 * here knows a file format: a format only says how it escapes a character.
 */
#ifndef SANITIZE_LEAKS_H
#define SANITIZE_LEAKS_H

#include "base/rule.h"
#include "sanitize/local_path.h"

#define LEAKS_STAND_IN "redacted"

typedef struct LeakFinder LeakFinder;

/* `found` is to become `stand_in` followed by `kept`, which is a part of it. */
typedef struct {
    Rule rule;
    Bytes found;
    const char *stand_in; /* needs escaping in no format */
    Bytes kept;
} Leak;

typedef struct {
    const LeakFinder *finder;
    PathSearch paths;
    const char *at;
    const char *look_alike_end;
} LeakSearch;

/* Decodes the character at `at`, be it escaped or not, and moves past it. It is never NUL. */
typedef gunichar (*Unescape)(const char **at);

/* The same place in a text and in its decoding. */
typedef struct {
    Unescape unescape;
    const char *escaped;
    const char *decoded;
} LeakCursor;

typedef struct {
    Unescape unescape;
    Setting setting;
    GHashTable *suffixes; /* from a leak's text to what must follow its replacement; may be NULL */
} Removal;

LeakFinder *leaks_finder_new(Arena *arena, const Strings *roots, const Strings *hosts,
                             const Strings *redactions);

/* Goes through the leaks in `text`, which is valid UTF-8, in order. */
LeakSearch leaks_search(const LeakFinder *finder, const char *text, Setting setting);
bool leaks_next(LeakSearch *search, Leak *leak);

bool leaks_exist(const LeakFinder *finder, const char *text, Setting setting);

/* For messages: "a local path", and then "a local path: /home/sam". */
const char *leaks_noun(Rule rule);
const char *leaks_describe(Arena *arena, const char *noun, Bytes found);

/* Edits `escaped` until it has no leak. All that is kept keeps its own escapes. */
void leaks_remove(const LeakFinder *finder, const Removal *removal, GString *escaped);

/* For text without escapes. */
gunichar leaks_unescape_plain(const char **at);

/* Moves on to a later place in the decoded text, and returns where that is in the escaped one. */
const char *leaks_advance(LeakCursor *cursor, const char *decoded);

#endif
