#include "views/chosen_columns.h"

#include "base/timestamp.h"
#include "views/caption.h"
#include "views/choices.h"

/* All that is known of a subject, the most particular first. `run` may be NULL. */
static Facts facts_of(Arena *arena, const Run *run)
{
    Facts all = {0};
    if (!run) {
        return all;
    }
    Fact own[] = {{"date", timestamp_day(arena, run->time)},
                  {"commit", run->commit},
                  {"backend", run->backend}};
    const Facts lists[] = {run->metadata,    run->details,  run->parameters,
                           run->environment, run->settings, {own, .count = G_N_ELEMENTS(own)}};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        LIST_EACH (fact, lists[i]) {
            if (fact->value) {
                LIST_PUSH(arena, all, *fact);
            }
        }
    }
    return all;
}

/* Only a wide table has one number of each metric for a subject. */
static const Value *value_of(const Run *run, const char *metric)
{
    for (size_t i = 0; run && report_has_metric_tasks(run->report) && i < run->results.count; i++) {
        VALUES_EACH (value, &run->results.items[i]) {
            if (text_equal(value->metric->id, metric)) {
                return value;
            }
        }
    }
    return NULL;
}

static Names list_choices(const Table *table)
{
    Arena *arena = table->context.arena;
    Names names = names_new(arena);
    LIST_EACH (column, table->columns) {
        names_add(&names, column->key);
    }
    LIST_EACH (row, table->rows) {
        const Facts facts = facts_of(arena, row->run);
        LIST_EACH (fact, facts) {
            names_add(&names, fact->name);
        }
        for (size_t i = 0;
             row->run && report_has_metric_tasks(row->run->report) && i < row->run->results.count;
             i++) {
            VALUES_EACH (value, &row->run->results.items[i]) {
                names_add(&names, value->metric->id);
            }
        }
    }
    return names;
}

static const TableColumn *find_column(const Table *table, const char *name)
{
    const TableColumn *by_heading = NULL;
    LIST_EACH (column, table->columns) {
        if (text_equal(column->key, name)) {
            return column;
        }
        by_heading = !by_heading && text_equal(column->heading, name) ? column : by_heading;
    }
    return by_heading;
}

/* Each of these three appends a column to `chosen`, which has a row for each of the table's. */

static void copy_column(Table *chosen, const Table *table, const TableColumn *column)
{
    Arena *arena = table->context.arena;
    TableColumn copy = *column;
    copy.look = copy.look == LOOK_HIDDEN ? LOOK_USUAL : copy.look;
    table_add_column(chosen, copy);
    for (size_t i = 0; i < table->rows.count; i++) {
        LIST_PUSH(arena, chosen->rows.items[i].cells,
                  table->rows.items[i].cells.items[column - table->columns.items]);
    }
}

/* False if no subject has the metric. */
static bool add_metric_column(Table *chosen, const char *name)
{
    const TextContext *context = &chosen->context;
    const Metric *metric = NULL;
    Numbers numbers = {0};
    LIST_EACH (row, chosen->rows) {
        const Value *value = value_of(row->run, name);
        metric = value ? value->metric : metric;
        if (value && value->estimate.present) {
            LIST_PUSH(context->arena, numbers, value->estimate.value);
        }
    }
    if (!metric) {
        return false;
    }
    const NumberStyle style = metric_style(metric, &numbers);
    table_add_column(chosen,
                     (TableColumn){name, CONTENT_RESULT, .heading = format_metric(context, metric),
                                   .unit = metric_unit(metric)});
    LIST_EACH (row, chosen->rows) {
        const Value *value = value_of(row->run, name);
        TableCell cell = {.text = row->run ? format_status(context, STATUS_NOT_RUN) : NULL};
        if (value && value->estimate.present) {
            cell = (TableCell){format_styled(context, metric, &style, value->estimate.value),
                               .status = STATUS_MEASURED, .value = value->estimate};
        }
        LIST_PUSH(context->arena, row->cells, cell);
    }
    return true;
}

static void add_fact_column(Table *chosen, const char *name)
{
    Arena *arena = chosen->context.arena;
    table_add_column(chosen, (TableColumn){name, .heading = name});
    LIST_EACH (row, chosen->rows) {
        const Facts facts = facts_of(arena, row->run);
        LIST_PUSH(arena, row->cells, (TableCell){.text = facts_lookup(&facts, name)});
    }
}

/* Commas divide the names, unless a column has them in its own. */
static Strings split_names(const Table *table, const Names *choices, const Strings *typed)
{
    Arena *arena = table->context.arena;
    Strings names = {0};
    LIST_EACH (text, *typed) {
        if (!**text || find_column(table, *text) || names_find(choices, *text, NULL)) {
            LIST_PUSH(arena, names, *text);
            continue;
        }
        g_auto(GStrv) parts = g_strsplit(*text, ",", -1);
        for (char **part = parts; *part; part++) {
            LIST_PUSH(arena, names, arena_strdup(arena, g_strstrip(*part)));
        }
    }
    return names;
}

bool table_choose_columns(Table *table, const Strings *typed, Diagnostics *diagnostics)
{
    if (typed->count == 0) {
        return true;
    }
    Arena *arena = table->context.arena;
    const Names choices = list_choices(table);
    const Strings names = split_names(table, &choices, typed);
    Table chosen = *table;
    chosen.keys = names_new(arena);
    LIST_CLEAR(chosen.columns);
    LIST_CLEAR(chosen.rows);
    LIST_EACH (row, table->rows) {
        LIST_PUSH(arena, chosen.rows, *row);
        LIST_CLEAR(chosen.rows.items[chosen.rows.count - 1].cells);
    }
    LIST_EACH (name, names) {
        const TableColumn *column = find_column(table, *name);
        if (column) {
            copy_column(&chosen, table, column);
        } else if (!names_find(&choices, *name, NULL)) {
            diagnostics_report(diagnostics, NULL, RULE_USAGE,
                               "the %s table has no column \"%s\"; %s", table->kind, *name,
                               format_choices(&table->context, *name, &choices.list));
            return false;
        } else if (!add_metric_column(&chosen, *name)) {
            add_fact_column(&chosen, *name);
        }
    }
    LIST_EACH (column, chosen.columns) {
        column->is_optional = false;
    }
    *table = chosen;
    return true;
}
