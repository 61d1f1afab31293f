/* One column at a time, so that a million rows need no table of a million keys. */
#include "formats/csv_groups.h"

#include "base/names.h"

/* The rows that have one text, in order. */
typedef struct {
    size_t first;
    size_t last;
} RowChain;

/* What has become of a group in the chain at hand. */
typedef struct {
    const RowChain *chain;
    size_t first;
} Subgroup;

static void divide(RowGroups *groups, const CsvTable *table, const CsvColumn *column)
{
    Arena *scratch = arena_new();
    Names texts = names_new(scratch);
    LIST(RowChain) chains = {0};
    size_t *next = ARENA_ARRAY(scratch, size_t, table->rows.count);
    for (size_t row = 0; row < table->rows.count; row++) {
        const size_t number =
            names_add(&texts, row_cell(table->rows.items[row], column->index)->text);
        if (number >= chains.count) {
            LIST_PUSH(scratch, chains, (RowChain){row, row});
        }
        next[chains.items[number].last] = row;
        chains.items[number].last = row;
    }
    Subgroup *subgroups = ARENA_ARRAY(scratch, Subgroup, table->rows.count);
    groups->count = 0;
    LIST_EACH (chain, chains) {
        next[chain->last] = table->rows.count;
        for (size_t row = chain->first; row < table->rows.count; row = next[row]) {
            Subgroup *subgroup = &subgroups[groups->firsts[row]];
            if (subgroup->chain != chain) {
                *subgroup = (Subgroup){chain, row};
                groups->count++;
            }
            groups->firsts[row] = subgroup->first;
        }
    }
    arena_drop(scratch);
}

RowGroups csv_group_rows(const CsvTable *table, const size_t *within, const CsvColumns *columns)
{
    RowGroups groups = {ARENA_ARRAY(table->reading->arena, size_t, table->rows.count), 0};
    for (size_t row = 0; row < table->rows.count; row++) {
        groups.firsts[row] = within ? within[row] : 0;
        groups.count += groups.firsts[row] == row;
    }
    LIST_EACH (column, *columns) {
        if (*column) {
            divide(&groups, table, *column);
        }
    }
    return groups;
}
