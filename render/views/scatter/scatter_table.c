/* What is said about a scatter plot, and its points as a table. */
#include "base/number.h"
#include "views/tables.h"

enum {
    MOST_NAMED = 12
};

TableCell scatter_value(const TextContext *context, const Scatter *scatter,
                        const ScatterPoint *point, ScatterAxis axis)
{
    const Measure value = point->values[axis].estimate;
    const Metric *metric = scatter->metrics[axis];
    const Status status = value.present ? STATUS_MEASURED : STATUS_NOT_RUN;
    return (TableCell){metric->unit ? format_timed(context, metric, status, value)
                                    : format_outcome(context, (Outcome){status, .value = value}),
                       .status = status, .value = value};
}

TableCell scatter_interval(const TextContext *context, const Scatter *scatter,
                           const ScatterPoint *point, ScatterAxis axis)
{
    const ValueDetails *ends = value_details(&point->values[axis]);
    const Summary range = {ends->low, ends->low.value, ends->high.value};
    const char *text =
        ends->high.present ? format_range(context, scatter->metrics[axis], &range) : NULL;
    return text ? (TableCell){text, .value = ends->low, .high = ends->high} : (TableCell){0};
}

static const char *format_frontier(const TextContext *context, const Scatter *scatter)
{
    Strings points = {0};
    LIST_EACH (point, scatter->points) {
        if (point->is_frontier) {
            LIST_PUSH(context->arena, points,
                      arena_printf(context->arena, "%s (%s, %s)", format_name(context, point->name),
                                   scatter_value(context, scatter, point, SCATTER_X).text,
                                   scatter_value(context, scatter, point, SCATTER_Y).text));
        }
    }
    return points.count > 0 ? PHRASE(context->wording, "scatter.result",
                                     {"points", format_list(context, &points, MOST_NAMED, ", ")})
                            : PHRASE(context->wording, "nothing");
}

Caption caption_scatter(const TextContext *context, const Scatter *scatter,
                        const Selection *selection)
{
    Arena *arena = context->arena;
    Caption caption = {PHRASE(context->wording, "scatter.title",
                              {"x", format_metric(context, scatter->metrics[SCATTER_X])},
                              {"y", format_metric(context, scatter->metrics[SCATTER_Y])}),
                       .result = format_frontier(context, scatter)};
    const char *noun = scatter->is_of_workloads ? "workloads" : "subjects";
    const size_t admitted = scatter->points.count + scatter->lacking.count;
    LIST_PUSH(arena, caption.subtitle,
              wording_count(context->wording, noun, admitted + scatter->hidden));
    if (scatter->aggregate) {
        LIST_PUSH(arena, caption.subtitle,
                  format_aggregate(context, scatter->aggregate, scatter->shared_count));
    }
    caption_add_filter(context, &caption, selection);
    caption_add_hidden(context, &caption, noun, admitted, scatter->hidden);
    for (ScatterAxis axis = SCATTER_X; axis < SCATTER_AXES; axis++) {
        Strings names = {0};
        LIST_EACH (point, scatter->lacking) {
            if (!point->values[axis].estimate.present) {
                LIST_PUSH(arena, names, format_name(context, point->name));
            }
        }
        if (names.count > 0) {
            PUSH_PHRASE(context, &caption.notices, "scatter.lacking",
                        {"metric", format_metric(context, scatter->metrics[axis])},
                        {"names", format_list(context, &names, MOST_NAMED, ", ")});
        }
    }
    return caption;
}

static void add_point(Table *table, const Scatter *scatter, const ScatterPoint *point)
{
    TableRow *row = table_add_row(table);
    row->is_notable = point->is_frontier;
    row->run = point->run;
    table_add_name(table, point->name);
    for (ScatterAxis axis = SCATTER_X; axis < SCATTER_AXES; axis++) {
        table_add_cell(table, scatter_value(&table->context, scatter, point, axis));
        table_add_cell(table, scatter_interval(&table->context, scatter, point, axis));
    }
    table_add_cell(table,
                   (TableCell){point->is_frontier ? PHRASE(table->context.wording, "yes") : NULL,
                               .id = point->is_frontier ? "true" : "false"});
}

void scatter_tabulate(Table *table, const Figure *figure)
{
    static const char *const keys[SCATTER_AXES][2] = {{"x", "x_interval"}, {"y", "y_interval"}};
    const TextContext *context = &table->context;
    const Scatter *scatter = figure->scatter;
    table->caption = caption_scatter(context, scatter, &figure->options.selection);
    PUSH_PHRASE(context, &table->caption.notes, "note.arrows");
    table_add_column(table, (TableColumn){"name", .look = LOOK_NAME});
    for (ScatterAxis axis = SCATTER_X; axis < SCATTER_AXES; axis++) {
        const Metric *metric = scatter->metrics[axis];
        table_add_column(table, (TableColumn){keys[axis][0], CONTENT_RESULT,
                                              .heading = format_metric_heading(context, metric),
                                              .unit = metric_unit(metric)});
        table_add_column(table,
                         (TableColumn){keys[axis][1], CONTENT_RANGE, true,
                                       .heading = PHRASE(context->wording, "column.interval")});
    }
    table_add_column(table, (TableColumn){.key = "frontier"});
    LIST_EACH (point, scatter->points) {
        add_point(table, scatter, point);
    }
    LIST_EACH (point, scatter->lacking) {
        add_point(table, scatter, point);
    }
}
