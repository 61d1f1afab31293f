/* A table that is being filled: its columns first, then row by row, from the left. */
#ifndef OUTPUT_TABLE_BUILDER_H
#define OUTPUT_TABLE_BUILDER_H

#include "output/table.h"

struct TableBuilder {
    Arena *arena;
    const TextContext *voice;
    const TableOptions *options;
    Diagnostics *diagnostics;
    Table *table;
    Names keys;
};

/* A fixed column, whose heading is the phrase "column.KEY". */
typedef struct {
    const char *key;
    Content content;
    bool is_optional;
} ColumnPlan;

TableBuilder draft_new(const char *kind, const TextContext *voice, const TableOptions *options,
                       Diagnostics *diagnostics);

#define DRAFT_COLUMNS(draft, plans) draft_columns(draft, plans, G_N_ELEMENTS(plans))
void draft_columns(TableBuilder *draft, const ColumnPlan *plans, size_t count);

/* A key that is taken gets a number. The column stays in place until the next is added. */
TableColumn *draft_column(TableBuilder *draft, const char *key, const char *heading,
                          Content content);

/* The row stays in place until the next is added. */
TableRow *draft_row(TableBuilder *draft);

/* Each of these adds a cell to the last row. */
void draft_cell(TableBuilder *draft, TableCell cell);
void draft_name(TableBuilder *draft, const char *text);
void draft_count(TableBuilder *draft, size_t count);
void draft_score(TableBuilder *draft, Measure score, int places);
void draft_ratio(TableBuilder *draft, Measure ratio);

/* Drops the optional columns that are empty, and applies the options to the caption. */
const Table *draft_finish(TableBuilder *draft);

bool fill_compare(TableBuilder *draft, const Dataset *dataset);
bool fill_leaderboard(TableBuilder *draft, const Dataset *dataset);
bool fill_live(TableBuilder *draft, const Dataset *dataset);
bool fill_matrix(TableBuilder *draft, const Dataset *dataset);
bool fill_perf(TableBuilder *draft, const Dataset *dataset);

#endif
