/* What the release report says, whether it becomes report.pdf or index.html. */
#ifndef REPORT_REPORT_DOCUMENT_H
#define REPORT_REPORT_DOCUMENT_H

#include "report/report_charts.h"
#include "views/caption.h"

typedef enum {
    BLOCK_HEADING,
    BLOCK_LABEL, /* a lesser heading, over a short table */
    BLOCK_PARAGRAPH,
    BLOCK_MUTED,
    BLOCK_NOTICE,
    BLOCK_TABLE,
    BLOCK_FIGURE,
} BlockKind;

typedef struct {
    BlockKind kind;
    const char *text; /* for a figure, its caption */
    const Table *table;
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
    const char *title;
    const char *date; /* RFC 3339; may be NULL */
    Outputs reports;  /* by their paths in the bundle */
    const Dataset *dataset;
    const Figures *figures;
    const ArtifactRefs *refs;
    bool has_artifacts; /* they are in the bundle too */
} Findings;

const ReportDocument *report_document_build(const TextContext *context, const Findings *findings);

Chapter report_summary(const TextContext *context, const Findings *findings);
Chapter report_results(const TextContext *context, const Findings *findings);

/* For those that write chapters. */

Chapter chapter_new(const TextContext *context, const char *id);

/* Does nothing if the text is empty. */
void chapter_add_text(const TextContext *context, Chapter *chapter, BlockKind kind,
                      const char *text);

/* Each key is a member of the wording's family "head", or NULL. Empty columns are left out. */
#define REPORT_TABLE(context, columns) report_table(context, columns, G_N_ELEMENTS(columns))
Table *report_table(const TextContext *context, const TableColumn *columns, size_t count);

/* Takes a cell for each column. */
void report_add_row(Table *table, const TableCell *cells);

/* Does nothing if the table is empty. */
void chapter_add_table(Chapter *chapter, Table *table);

/* NULL unless it is an http or https URL. */
const char *report_url(Arena *arena, const char *text);

#endif
