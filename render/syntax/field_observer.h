/*
 * Parsers show the sanitizer every field as they pass it, also those that no reader wants, since a
 * host that one field declares has to go from all. A source that its parser does not show is lexed
 * for the sanitizer afterwards.
 */
#ifndef SYNTAX_FIELD_OBSERVER_H
#define SYNTAX_FIELD_OBSERVER_H

#include "syntax/source.h"

typedef struct Csv Csv;
struct YamlNode;
typedef struct FieldObserver FieldObserver;

/* The first member of a struct that holds whatever these need. All arguments are borrowed. */
struct FieldObserver {
    /* `attributes` has names and values in turn, then NULL. `element` is NULL for an end tag. */
    void (*xml_tag)(FieldObserver *observer, const char *element, const char *const *attributes);
    /* What stands between two tags, or in a comment or the like. */
    void (*xml_text)(FieldObserver *observer, const char *text);
    /* A value in the source: a root, or the member `key` of one. What was shown before may be left
     * out. */
    void (*json)(FieldObserver *observer, const char *key, size_t start, size_t end);
    /* Each item of the list that the source is, and then NULL. */
    void (*yaml)(FieldObserver *observer, const struct YamlNode *item);
    /* This one may be called on another thread, while its reader goes on. */
    void (*table)(FieldObserver *observer, const Csv *table);
};

#endif
