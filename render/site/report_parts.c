/* The pieces that a release report's chapters are put together from. */
#include "site/report_document.h"

#include <string.h>

Chapter chapter_new(const TextContext *context, const char *id)
{
    return (Chapter){id, .title = wording_term(context->wording, "chapter", id)};
}

void chapter_add_text(const TextContext *context, Chapter *chapter, BlockKind kind,
                      const char *text)
{
    if (!text_is_empty(text)) {
        LIST_PUSH(context->arena, chapter->blocks, (Block){kind, .text = text});
    }
}

Table *report_table(const TextContext *context, const TableColumn *columns, size_t count)
{
    Table *table = table_new(context, NULL);
    for (const TableColumn *column = columns; column < columns + count; column++) {
        TableColumn own = *column;
        own.is_optional = true;
        own.heading = wording_term(context->wording, "head", column->key);
        table_add_column(table, own);
    }
    return table;
}

void report_add_row(Table *table, const TableCell *cells)
{
    table_add_row(table);
    for (size_t i = 0; i < table->columns.count; i++) {
        table_add_cell(table, cells[i]);
    }
}

void chapter_add_table(Chapter *chapter, const char *id, Table *table)
{
    table_finish(table);
    if (table->columns.count > 0) {
        LIST_PUSH(table->context.arena, chapter->blocks,
                  (Block){BLOCK_TABLE, .table = table, .id = id});
    }
}
