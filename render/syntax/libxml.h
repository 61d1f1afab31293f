/*
 * libxml2's functions, loaded when XML is first read. It brings ICU and the C++ library
 * with it, and loading those at every start would add nearly half to a run that checks only JSON.
 */
#ifndef SYNTAX_LIBXML_H
#define SYNTAX_LIBXML_H

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#define LIBXML_SYMBOLS(X)                                                                          \
    X(xmlCtxtReadIO)                                                                               \
    X(xmlDictFree)                                                                                 \
    X(xmlDictReference)                                                                            \
    X(xmlFreeDoc) X(xmlFreeParserCtxt) X(xmlNewParserCtxt) X(xmlSAX2GetLineNumber) X(xmlStopParser)

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot be parenthesised
#define LIBXML_MEMBER(name) __typeof__(name) *name;
    LIBXML_SYMBOLS(LIBXML_MEMBER)
} Libxml;

/* Empty until libxml_load has succeeded. */
extern Libxml libxml;

/* NULL, or why the library cannot be had. */
const char *libxml_load(void);

#endif
