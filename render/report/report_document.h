/* What the release report says, whether it becomes report.pdf or index.html. */
#ifndef REPORT_REPORT_DOCUMENT_H
#define REPORT_REPORT_DOCUMENT_H

#include "bundle/artifacts.h"
#include "model/caption.h"
#include "report/report_charts.h"

typedef enum {
    FIELD_TEXT,
    FIELD_NAME,  /* what its row is about */
    FIELD_FILE,  /* the same, over a hash that must not be shortened */
    FIELD_ASIDE, /* of less weight */
    FIELD_FIGURE,
    FIELD_STATUS,
} FieldKind;

/* Any string may be NULL. */
typedef struct {
    const char *text;
    const char *detail; /* one line under the text, such as a hash */
    const char *url;    /* http or https, and plain ASCII */
    const char *file;   /* in the bundle */
    Status status;
} ListingField;

typedef struct {
    const char *heading; /* all or none of a listing's are NULL */
    FieldKind kind;
} Head;

typedef struct {
    LIST(Head) heads;
    LIST(ListingField *) rows;
} Listing;

typedef enum {
    BLOCK_HEADING,
    BLOCK_LABEL, /* a lesser heading, over a short listing */
    BLOCK_PARAGRAPH,
    BLOCK_ASIDE,
    BLOCK_NOTICE,
    BLOCK_LISTING,
    BLOCK_FIGURE,
} BlockKind;

typedef struct {
    BlockKind kind;
    const char *text; /* for a figure, its caption */
    const Listing *listing;
    const Figure *figure;
} Block;

typedef struct {
    const char *id;
    const char *title;
    LIST(Block) blocks;
} Chapter;

typedef struct {
    const char *title;
    const char *byline;
    LIST(Chapter) chapters; /* the first is the summary */
} ReportDocument;

/* What there is to report on. */
typedef struct {
    const Manifest *manifest; /* with the reports as its members */
    const Dataset *dataset;
    const Figures *figures;
    const ArtifactRefs *refs;
} Findings;

const ReportDocument *report_document_build(const TextContext *voice, const Findings *findings);

Chapter report_summary(const TextContext *voice, const Findings *findings);
Chapter report_results(const TextContext *voice, const Findings *findings);

/* For those that write chapters. */

Chapter chapter_new(const TextContext *voice, const char *id);

/* Does nothing if the text is empty. */
void chapter_say(const TextContext *voice, Chapter *chapter, BlockKind kind, const char *text);

/* Each heading is a member of the wording's family "head". */
#define LISTING_NEW(voice, heads) listing_new(voice, heads, G_N_ELEMENTS(heads))
Listing *listing_new(const TextContext *voice, const Head *heads, size_t count);

/* Takes a field for each head. */
void listing_add(Arena *arena, Listing *listing, const ListingField *fields);

/* Leaves out the columns whose text is all NULL, and a listing that has no rows. */
void chapter_list(const TextContext *voice, Chapter *chapter, Listing *listing);

/* NULL unless it is an http or https URL. */
const char *report_url(Arena *arena, const char *text);

#endif
