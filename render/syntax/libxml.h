/*
 * libxml2's functions, loaded when XML is first read or written. It brings ICU and the C++ library
 * with it, and loading those at every start would add nearly half to a run that checks only JSON.
 */
#ifndef SYNTAX_LIBXML_H
#define SYNTAX_LIBXML_H

#include "base/arena.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/xmlwriter.h>

#define LIBXML_SYMBOLS(X)                                                                          \
    X(xmlCtxtReadMemory)                                                                           \
    X(xmlDocGetRootElement)                                                                        \
    X(xmlFreeDoc)                                                                                  \
    X(xmlFreeParserCtxt)                                                                           \
    X(xmlFreeTextWriter)                                                                           \
    X(xmlGetLineNo)                                                                                \
    X(xmlMemGet)                                                                                   \
    X(xmlNewParserCtxt)                                                                            \
    X(xmlNewTextWriter)                                                                            \
    X(xmlNodeGetContent)                                                                           \
    X(xmlNodeListGetString)                                                                        \
    X(xmlOutputBufferCreateIO)                                                                     \
    X(xmlSAX2GetLineNumber)                                                                        \
    X(xmlStopParser)                                                                               \
    X(xmlTextWriterEndElement)                                                                     \
    X(xmlTextWriterStartElement)                                                                   \
    X(xmlTextWriterWriteAttribute)                                                                 \
    X(xmlTextWriterWriteElement)                                                                   \
    X(xmlTextWriterWriteRaw)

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

/* Starts that in a thread, which the arena waits for when it is dropped. */
void libxml_load_ahead(Arena *arena);

#endif
