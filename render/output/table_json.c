/* A table as JSON: an object for each row, with null for what was not measured. */
#include "output/json_text.h"
#include "output/table.h"

static const char *const content_ids[] = {
    [CONTENT_NAME] = "name",
    [CONTENT_NUMBER] = "number",
    [CONTENT_RESULT] = "result",
    [CONTENT_RANGE] = "range",
};

static const char *cell_json(Arena *arena, Content content, const TableCell *cell)
{
    const char *value = json_text_number(arena, cell->value);
    switch (content) {
    case CONTENT_NAME:
        return json_text_string(arena, cell->id ? cell->id : cell->text);
    case CONTENT_NUMBER:
        return value;
    case CONTENT_RESULT:
        return arena_printf(arena, "{\"status\": \"%s\", \"value\": %s%s}", status_id(cell->status),
                            value, cell->is_flaky ? ", \"flaky\": true" : "");
    case CONTENT_RANGE:
        return cell->value.present ? arena_printf(arena, "{\"low\": %s, \"high\": %s}", value,
                                                  json_text_number(arena, cell->high))
                                   : "null";
    }
    g_assert_not_reached();
}

static const char *columns_json(Arena *arena, const Table *table)
{
    Strings columns = {0};
    LIST_EACH (column, table->columns) {
        const JsonMember members[] = {
            {"key", json_text_string(arena, column->key)},
            {"heading", json_text_string(arena, column->heading)},
            {"holds", json_text_string(arena, content_ids[column->content])},
            {"unit", json_text_string(arena, column->unit)},
        };
        LIST_PUSH(
            arena, columns,
            json_text_object(arena, JSON_ONE_LINE, members, G_N_ELEMENTS(members) - !column->unit));
    }
    return json_text_array(arena, JSON_INDENTED, &columns);
}

/* The pieces take many times the room of the line that they make, so they go at once. */
static const char *row_json(Arena *arena, const Table *table, const TableRow *row)
{
    g_autoptr(Arena) scratch = arena_new();
    JsonMember *members = ARENA_ARRAY(scratch, JsonMember, row->cells.count);
    for (size_t i = 0; i < row->cells.count; i++) {
        const TableColumn *column = &table->columns.items[i];
        members[i] =
            (JsonMember){column->key, cell_json(scratch, column->content, &row->cells.items[i])};
    }
    return arena_strdup(arena, json_text_object(scratch, JSON_ONE_LINE, members, row->cells.count));
}

void table_append_json(Arena *arena, GString *out, const Table *table)
{
    const Caption *caption = &table->caption;
    Strings rows = {0};
    LIST_EACH (row, table->rows) {
        if (!row->is_total) {
            LIST_PUSH(arena, rows, row_json(arena, table, row));
        }
    }
    const JsonMember members[] = {
        {"schema_version", json_text_string(arena, "table/1.0")},
        {"kind", json_text_string(arena, table->kind)},
        {"title", json_text_string(arena, caption->title)},
        {"subtitle", json_text_string(arena, caption_subtitle(arena, caption))},
        {"notices", json_text_strings(arena, &caption->notices)},
        {"notes", json_text_strings(arena, &caption->notes)},
        {"unit", json_text_string(arena, table->unit)},
        {"columns", columns_json(arena, table)},
        {"rows", json_text_array(arena, JSON_INDENTED, &rows)},
    };
    g_string_append(out, JSON_TEXT_OBJECT(arena, JSON_INDENTED, members));
    g_string_append_c(out, '\n');
}
