/* One column at a time, so that a million rows need no table of a million keys. */
#include "formats/csv_groups.h"

/* What has become of a group among the rows of one text. */
typedef struct {
    CsvCode text; /* plus 1 */
    uint32_t first;
} Subgroup;

static void divide(RowGroups *groups, const CsvTable *table, const CsvColumn *column)
{
    Arena *scratch = arena_new();
    const Csv *csv = table->csv;
    /* The rows of each text are a list, in which a row's number counts from 1. */
    uint32_t *heads = ARENA_ARRAY(scratch, uint32_t, csv->cells.count);
    uint32_t *next = ARENA_ARRAY(scratch, uint32_t, table->rows.count);
    for (size_t row = table->rows.count; row-- > 0;) {
        uint32_t *head = &heads[row_cell(table->csv, table->rows.items[row], column->index)->same];
        next[row] = *head;
        *head = (uint32_t)row + 1;
    }
    Subgroup *subgroups = ARENA_ARRAY(scratch, Subgroup, table->rows.count);
    groups->count = 0;
    for (CsvCode text = 0; text < csv->cells.count; text++) {
        for (uint32_t row = heads[text]; row-- > 0; row = next[row]) {
            Subgroup *subgroup = &subgroups[groups->firsts[row]];
            if (subgroup->text != text + 1) {
                *subgroup = (Subgroup){text + 1, row};
                groups->count++;
            }
            groups->firsts[row] = subgroup->first;
        }
    }
    arena_drop(scratch);
}

RowGroups csv_group_rows(const CsvTable *table, const uint32_t *within, const CsvColumns *columns)
{
    RowGroups groups = {ARENA_ARRAY(table->reading->arena, uint32_t, table->rows.count), 0};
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
