#include "report/page_rows.h"

enum {
    MOST_PLAIN_ROWS = 50
};

/* The statuses of the rows, as " (24 pass, 10 not run)". Empty unless each row has just one. */
static const char *format_statuses(const TextContext *context, const Tally *tally, size_t rows)
{
    return tally->rows == rows
               ? arena_printf(context->arena, " (%s)", format_counts(context, tally))
               : "";
}

static void tally_row(Tally *tally, const Table *table, const TableRow *row)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        if (table->columns.items[i].look == LOOK_STATUS) {
            tally_add(tally, row->cells.items[i].status, unmeasured(), 1);
        }
    }
}

static void copy_row(Table *copy, const Table *table, const TableRow *row)
{
    table_add_row(copy);
    for (size_t i = 0; i < table->columns.count; i++) {
        if (table->columns.items[i].look != LOOK_HIDDEN) {
            table_add_cell(copy, row->cells.items[i]);
        }
    }
}

PrintedRows page_rows_choose(const Block *block, bool all_rows)
{
    const Table *table = block->table;
    const TextContext *context = &table->context;
    PrintedRows printed = {.table = {.context = *context}};
    LIST_EACH (column, table->columns) {
        if (column->look != LOOK_HIDDEN) {
            table_add_column(&printed.table, (TableColumn){.content = column->content,
                                                           .is_optional = true,
                                                           column->look,
                                                           column->heading});
        }
    }
    size_t room = all_rows ? SIZE_MAX : block->printing == PRINT_START ? MOST_PLAIN_ROWS : 0;
    Tally statuses = {0};
    LIST_EACH (row, table->rows) {
        if ((row->is_news && block->printing != PRINT_NONE) || room > 0) {
            room -= room > 0;
            copy_row(&printed.table, table, row);
        } else {
            tally_row(&statuses, table, row);
        }
    }
    table_finish(&printed.table);
    const size_t left_out = table->rows.count - printed.table.rows.count;
    if (left_out > 0) {
        printed.note =
            PHRASE(context->wording, block->printing == PRINT_NEWS ? "rows.unlisted" : "rows.more",
                   {"count", number_count(context->arena, left_out)}, {"file", block->file},
                   {"counts", format_statuses(context, &statuses, left_out)});
    }
    return printed;
}
