/* A table that is being filled: its columns first, then row by row, from the left. */
#ifndef OUTPUT_TABLE_DRAFT_H
#define OUTPUT_TABLE_DRAFT_H

#include "output/table.h"

struct Draft {
    Arena *arena;
    const Voice *voice;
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

Draft draft_new(const char *kind, const Voice *voice, const TableOptions *options,
                Diagnostics *diagnostics);

#define DRAFT_COLUMNS(draft, plans) draft_columns(draft, plans, G_N_ELEMENTS(plans))
void draft_columns(Draft *draft, const ColumnPlan *plans, size_t count);

/* A key that is taken gets a number. The column stays in place until the next is added. */
TableColumn *draft_column(Draft *draft, const char *key, const char *heading, Content content);

/* The row stays in place until the next is added. */
TableRow *draft_row(Draft *draft);

/* Each of these adds a cell to the last row. */
void draft_cell(Draft *draft, TableCell cell);
void draft_name(Draft *draft, const char *text);
void draft_count(Draft *draft, size_t count);
void draft_score(Draft *draft, Measure score, int places);
void draft_ratio(Draft *draft, Measure ratio);

/* Drops the optional columns that are empty, and applies the options to the caption. */
const Table *draft_finish(Draft *draft);

bool fill_compare(Draft *draft, const Dataset *dataset);
bool fill_leaderboard(Draft *draft, const Dataset *dataset);
bool fill_live(Draft *draft, const Dataset *dataset);
bool fill_matrix(Draft *draft, const Dataset *dataset);
bool fill_perf(Draft *draft, const Dataset *dataset);

#endif
