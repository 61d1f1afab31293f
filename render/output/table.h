/* The charts' data as tables: built from the model once, then written in any format. */
#ifndef OUTPUT_TABLE_H
#define OUTPUT_TABLE_H

#include "model/caption.h"
#include "model/report.h"

/* What a column's cells hold for programs. For people, every cell has its text. */
typedef enum {
    CONTENT_NAME,   /* `id`, or else the text */
    CONTENT_NUMBER, /* `value` */
    CONTENT_RESULT, /* `status` and `value` */
    CONTENT_RANGE,  /* from `value` to `high` */
} Content;

typedef enum {
    TABLE_LEFT,
    TABLE_CENTRE,
    TABLE_RIGHT,
} TableAlignment;

typedef struct {
    const char *key; /* for programs: unique, and the same in every wording */
    const char *heading;
    Content content;
    TableAlignment alignment;
    bool is_optional; /* table_build drops it if all its cells are empty */
} TableColumn;

typedef struct {
    const char *text; /* neither escaped nor made printable; NULL if the cell is empty */
    const char *id;
    Status status; /* only in a column of results */
    Measure value;
    Measure high;
    bool is_alarming; /* a failure or a regression, to be shown in bold */
} TableCell;

typedef struct {
    LIST(TableCell) cells; /* one for each column */
    bool is_news;          /* it changed or failed, so it is the last to be left out */
    bool is_total;         /* for people only */
} TableRow;

typedef struct {
    const char *kind;
    const Wording *wording;
    Caption caption;
    const char *unit; /* of the results and ranges; may be NULL */
    LIST(TableColumn) columns;
    LIST(TableRow) rows;
} Table;

/* Zeroed, these are the defaults. */
typedef struct {
    const char *title;
    const char *subtitle;
    Strings notes;
    Selection selection;
    bool breakdown;
} TableOptions;

typedef struct TableBuilder TableBuilder;

typedef struct {
    const char *name;
    Part part;         /* what it can be made of */
    const char *needs; /* the same, for messages */
    /* False, with a diagnostic, if the data makes no such table. */
    bool (*fill)(TableBuilder *draft, const Dataset *dataset);
} TableKind;

#define TABLE_KIND_CHOICES "leaderboard|matrix|live|perf|compare"

/* In the order of TABLE_KIND_CHOICES. Ends with a NULL name. */
extern const TableKind table_kinds[];

const TableKind *table_kind_named(const char *name);

/* The first kind that the dataset has something for, or NULL. */
const TableKind *table_kind_usual(const Dataset *dataset);

/* The dataset must have the kind's part. In the voice's arena, or NULL with a diagnostic. */
const Table *table_build(const TableKind *kind, const TextContext *voice, const Dataset *dataset,
                         const TableOptions *options, Diagnostics *diagnostics);

typedef enum {
    TABLE_MARKDOWN, /* GitHub's, of at most TABLE_MOST_MARKDOWN bytes */
    TABLE_CSV,
    TABLE_JSON, /* as schema/table.schema.json describes */
    TABLE_TEXT, /* aligned, for a terminal */
    TABLE_FORMAT_COUNT,
} TableFormat;

#define TABLE_FORMAT_CHOICES "markdown|csv|json|text"

enum {
    TABLE_MOST_MARKDOWN = 1024 * 1024 /* the limit of a GitHub job summary */
};

/* By the extension. False if that is no table's. */
bool table_format_of(const char *path, TableFormat *format);

Bytes table_write(Arena *arena, const Table *table, TableFormat format);

#endif
