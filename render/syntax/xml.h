/*
 * Untrusted XML, through libxml2. Nothing outside the source is ever read, and
 * nothing expands: a document that declares an entity is refused.
 */
#ifndef SYNTAX_XML_H
#define SYNTAX_XML_H

#include "syntax/field_observer.h"
#include "syntax/source.h"

typedef struct XmlDocument XmlDocument;
typedef struct XmlElement XmlElement;

struct XmlElement {
    const char *name; /* without its prefix */
    const XmlElement *parent;
    const XmlElement *children; /* the first */
    const XmlElement *next;
    Strings comments;
    /* The rest is for the functions below. */
    const char **attributes; /* names and values in turn, then NULL */
    XmlDocument *document;
    size_t text_start;
    size_t text_end;
    int line;
};

typedef struct XmlVisitor XmlVisitor;

/* For a reader that takes elements as they pass. It is the first member of that reader's struct. */
struct XmlVisitor { /* The element has no children yet. True if it is to be forgotten once it is
                       closed. */
    bool (*open)(XmlVisitor *visitor, const XmlElement *element);
    /* Neither is called for what is within an element that is to be forgotten. */
    void (*close)(XmlVisitor *visitor, const XmlElement *element);
};

/* The root element, which the arena owns. NULL, with a diagnostic, unless it is well formed, but
 * for control characters and for white space before the declaration.
 */
const XmlElement *xml_parse(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* The same, for a visitor and an observer, either of which may be NULL. */
const XmlElement *xml_visit(Arena *arena, const Source *source, XmlVisitor *visitor,
                            FieldObserver *observer, Diagnostics *diagnostics);

/* Whether it has that name, in any namespace. */
bool xml_is(const XmlElement *element, const char *name);

/* The first of that name, or NULL. `element` may be NULL, here and for an attribute or the text. */
const XmlElement *xml_child(const XmlElement *element, const char *name);

/* The next sibling that has its name, or NULL. */
const XmlElement *xml_next(const XmlElement *element);

/* Each is NULL if it is absent or empty. The text includes that of its descendants. */
const char *xml_attribute(const XmlElement *element, const char *name);
const char *xml_text(Arena *arena, const XmlElement *element);

/* Whether the first start tag begins so, told without parsing. `tag` is a name, or more. */
bool xml_has_root(const Source *source, const char *tag);

/* Complains at the line on which the element's start tag ends. */
void xml_report(const XmlElement *element, Rule rule, const char *format, ...) G_GNUC_PRINTF(3, 4);

#endif
