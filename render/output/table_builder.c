#include "output/table_builder.h"

#include "base/number.h"

TableBuilder draft_new(const char *kind, const TextContext *voice, const TableOptions *options,
                       Diagnostics *diagnostics)
{
    Table *table = ARENA_NEW(voice->arena, Table);
    *table = (Table){kind, .wording = voice->wording};
    return (TableBuilder){voice->arena, voice, options,
                          diagnostics,  table, names_new(voice->arena)};
}

TableColumn *draft_column(TableBuilder *draft, const char *key, const char *heading,
                          Content content)
{
    Table *table = draft->table;
    LIST_PUSH(draft->arena, table->columns,
              (TableColumn){names_add_numbered(&draft->keys, key), heading, content,
                            .alignment = content == CONTENT_NAME ? TABLE_LEFT : TABLE_RIGHT});
    return &table->columns.items[table->columns.count - 1];
}

void draft_columns(TableBuilder *draft, const ColumnPlan *plans, size_t count)
{
    for (const ColumnPlan *plan = plans; plan < plans + count; plan++) {
        const char *heading = wording_term(draft->voice->wording, "column", plan->key);
        draft_column(draft, plan->key, heading, plan->content)->is_optional = plan->is_optional;
    }
}

static TableRow *last_row(const TableBuilder *draft)
{
    return &draft->table->rows.items[draft->table->rows.count - 1];
}

TableRow *draft_row(TableBuilder *draft)
{
    LIST_PUSH(draft->arena, draft->table->rows, (TableRow){0});
    return last_row(draft);
}

void draft_cell(TableBuilder *draft, TableCell cell)
{
    TableRow *row = last_row(draft);
    cell.is_alarming |= status_is_failure(cell.status);
    row->is_news |= cell.is_alarming;
    LIST_PUSH(draft->arena, row->cells, cell);
}

void draft_name(TableBuilder *draft, const char *text)
{
    draft_cell(draft, (TableCell){.text = text_is_empty(text) ? NULL : text});
}

void draft_count(TableBuilder *draft, size_t count)
{
    draft_cell(draft,
               (TableCell){number_count(draft->arena, count), .value = measured((double)count)});
}

void draft_score(TableBuilder *draft, Measure score, int places)
{
    const char *text = score.present ? say_score(draft->voice, score, places) : NULL;
    draft_cell(draft, (TableCell){text, .value = score});
}

void draft_ratio(TableBuilder *draft, Measure ratio)
{
    const char *text = ratio.present ? number_ratio(draft->arena, ratio.value) : NULL;
    draft_cell(draft, (TableCell){text, .value = ratio});
}

static bool is_needed(const Table *table, size_t column)
{
    bool needed = !table->columns.items[column].is_optional;
    for (size_t row = 0; row < table->rows.count && !needed; row++) {
        needed = table->rows.items[row].cells.items[column].text != NULL;
    }
    return needed;
}

static void drop_empty_columns(Table *table)
{
    size_t kept = 0;
    for (size_t column = 0; column < table->columns.count; column++) {
        if (is_needed(table, column)) {
            LIST_EACH (row, table->rows) {
                row->cells.items[kept] = row->cells.items[column];
            }
            table->columns.items[kept++] = table->columns.items[column];
        }
    }
    table->columns.count = kept;
    LIST_EACH (row, table->rows) {
        row->cells.count = kept;
    }
}

const Table *draft_finish(TableBuilder *draft)
{
    const TableOptions *options = draft->options;
    Caption *caption = &draft->table->caption;
    caption->title = options->title ? options->title : caption->title;
    if (options->subtitle) {
        LIST_CLEAR(caption->subtitle);
        LIST_PUSH(draft->arena, caption->subtitle, options->subtitle);
    }
    LIST_EACH (note, options->notes) {
        LIST_PUSH(draft->arena, caption->notes, *note);
    }
    drop_empty_columns(draft->table);
    return draft->table;
}
