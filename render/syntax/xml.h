/*
 * XML from strangers, through libxml2. Nothing outside the source is ever read, and nothing
 * expands: a document that declares an entity is refused.
 */
#ifndef SYNTAX_XML_H
#define SYNTAX_XML_H

#include "syntax/source.h"

#include <libxml/tree.h>

/*
 * The root element, which the arena owns. NULL, with a diagnostic, unless it is well formed, but
 * for control characters and for white space before the declaration.
 */
const xmlNode *xml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* Whether the node is an element of that name, in any namespace. */
bool xml_is(const xmlNode *node, const char *name);

/* The first of that name, or NULL. */
const xmlNode *xml_child(const xmlNode *element, const char *name);

/* Each is NULL if it is absent or empty. */
const char *xml_attribute(Arena *arena, const xmlNode *element, const char *name);
const char *xml_text(Arena *arena, const xmlNode *element);

/* Whether the first start tag begins so, told without parsing. `tag` is a name, or more. */
bool xml_has_root(const Source *source, const char *tag);

/* Complains at the line on which the element's start tag ends. */
void xml_report(const Source *source, const xmlNode *element, Diagnostics *diagnostics, Rule rule,
                const char *message);

#endif
