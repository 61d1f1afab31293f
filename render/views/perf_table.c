/* Timings as a table: a row for each workload and series, and columns for each metric. */
#include "views/tables.h"

/* With several metrics, keys and headings say which: "B/op", "B/op_range", "B/op_ratio". */
static void add_metric_columns(Table *table, const TimingPivot *pivot, const Metric *metric)
{
    const TextContext *context = &table->context;
    TableColumn columns[] = {
        {"median", .content = CONTENT_RESULT},
        {"range", CONTENT_RANGE, true, .heading = PHRASE(context->wording, "column.range")},
        {"runs", CONTENT_NUMBER, .heading = PHRASE(context->wording, "column.runs")},
        {"ratio", CONTENT_NUMBER, true, .heading = format_ratio_heading(context, pivot)},
    };
    if (pivot->metrics.count > 1) {
        for (size_t i = 1; i < G_N_ELEMENTS(columns); i++) {

            columns[i].key = arena_printf(context->arena, "%s_%s", metric->id, columns[i].key);
        }
        columns[0].key = metric->id;
        columns[0].heading = arena_printf(context->arena, "%s %s", format_metric(context, metric),
                                          metric->better == BETTER_LOWER ? "↓" : "↑");
        columns[0].unit = metric->unit;
        columns[2].look = metric == pivot->metrics.items[0] ? LOOK_FIGURE : LOOK_HIDDEN;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        table_add_column(table, columns[i]);
    }
}

static void add_metric_cells(Table *table, const Metric *metric, const Pooled *pooled)
{
    const Summary *summary = &pooled->summary;
    const Status status = pooled_status(pooled);
    const char *range = format_range(&table->context, metric, summary);
    table_add_cell(table,
                   (TableCell){format_timed(&table->context, metric, status, summary->median),
                               .status = status, .value = summary->median});
    table_add_cell(table, range ? (TableCell){range, .value = measured(summary->low),
                                              .high = measured(summary->high)}
                                : (TableCell){0});
    table_add_count(table, pooled->runs);
    table_add_ratio(table, pooled->ratio);
}

/* Returns their names. People have them in the workload's own name. */
static Strings add_parameter_columns(Table *table, const TimingPivot *pivot)
{
    Arena *arena = table->context.arena;
    Names names = names_new(arena);
    LIST_EACH (row, pivot->rows) {
        for (size_t i = 0; row->task && i < row->task->parameters.count; i++) {
            names_add(&names, row->task->parameters.items[i].name);
        }
    }
    LIST_EACH (name, names.list) {
        table_add_column(table, (TableColumn){arena_printf(arena, "param_%s", *name),
                                              .look = LOOK_HIDDEN, .heading = *name});
    }
    return names.list;
}

void timings_tabulate(Table *table, const TimingPivot *pivot)
{
    const Metrics *metrics = &pivot->metrics;
    table->caption = caption_timings(&table->context, pivot);
    if (metrics->count == 1) {
        table->unit = metrics->items[0]->unit ? metrics->items[0]->unit : "";
    } else {
        LIST_PUSH(table->context.arena, table->caption.notes,
                  PHRASE(table->context.wording, "note.arrows"));
    }
    table_add_column(table, (TableColumn){"workload", .look = LOOK_NAME});
    table_add_column(table, (TableColumn){"series", .is_optional = true, .look = LOOK_MUTED});
    LIST_EACH (metric, *metrics) {
        add_metric_columns(table, pivot, *metric);
    }
    table_add_column(table, (TableColumn){"metric", .is_optional = true});
    table_add_column(table, (TableColumn){"remark", .is_optional = true});
    const Strings parameters = add_parameter_columns(table, pivot);
    LIST_EACH (row, pivot->rows) {
        for (size_t series = 0; series < pivot->columns.count; series++) {
            const TimingCell *cell = &row->cells[series];
            table_add_row(table);
            table_add_cell(table, (TableCell){row->label, .id = row->id});
            table_add_name(table,
                           pivot->columns.count > 1 ? pivot->columns.items[series].label : NULL);
            for (size_t i = 0; i < metrics->count; i++) {
                add_metric_cells(table, metrics->items[i], &cell->metrics[i]);
            }
            table_add_name(table, format_secondary(&table->context, cell));
            table_add_name(table, cell->metrics->message);
            LIST_EACH (name, parameters) {
                table_add_name(table,
                               row->task ? facts_lookup(&row->task->parameters, *name) : NULL);
            }
        }
    }
}
