/*
 * libxml2's functions, loaded when the first XML is read. It brings ICU and the C++ library with
 * it, and loading those at every start would add nearly half to a run that checks only JSON.
 */
#ifndef READERS_LIBXML_H
#define READERS_LIBXML_H

#include <libxml/SAX2.h>
#include <libxml/parser.h>

#define LIBXML_SYMBOLS(X)                                                                          \
    X(xmlCtxtReadMemory)                                                                           \
    X(xmlDocGetRootElement)                                                                        \
    X(xmlFreeDoc)                                                                                  \
    X(xmlFreeParserCtxt)                                                                           \
    X(xmlGetLineNo)                                                                                \
    X(xmlMemGet)                                                                                   \
    X(xmlNewParserCtxt)                                                                            \
    X(xmlNodeGetContent)                                                                           \
    X(xmlNodeListGetString)                                                                        \
    X(xmlSAX2GetLineNumber)                                                                        \
    X(xmlStopParser)

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declared name cannot be parenthesised
#define LIBXML_MEMBER(name) __typeof__(name) *name;
    LIBXML_SYMBOLS(LIBXML_MEMBER)
    xmlFreeFunc release; /* for the strings that it returns */
} Libxml;

/* Empty until libxml_load has succeeded. */
extern Libxml libxml;

/* NULL, or why the library cannot be had. */
const char *libxml_load(void);

#endif
