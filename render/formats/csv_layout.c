#include "formats/csv_layout.h"

#include <string.h>

/* The surest first. */
static const char *const subject_keys[] = {"subject", "model",  "model_id", "model_name", "adapter",
                                           "name",    "system", "engine",   "platform",   NULL};
static const char *const task_keys[] = {"task",      "task_id",  "test",    "test_name",
                                        "benchmark", "workload", "check",   "case",
                                        "prompt_id", "prompt",   "dataset", NULL};
static const char *const status_keys[] = {"status", "result", "outcome", NULL};
static const char *const value_keys[] = {"value", "score", NULL};
static const char *const category_keys[] = {"category", "suite", "group", "tier", NULL};
static const char *const message_keys[] = {"message", "detail", "reason", NULL};
static const char *const metric_keys[] = {"metric", "metric_name", "measure", NULL};
static const char *const unit_keys[] = {"unit", "units", NULL};
static const char *const counter_keys[] = {
    "run",     "run_id", "repeat", "repetition", "rep",       "iteration",
    "iter",    "trial",  "sample", "round",      "seed",      "i",
    "attempt", "fold",   "date",   "datetime",   "timestamp", NULL};
static const char *const parameter_keys[] = {
    "size",       "n",      "threads",     "cores", "workers", "batch", "batch_size",
    "input_size", "length", "concurrency", "shots", "level",   NULL};

const char *const *const csv_keywords[] = {subject_keys,  task_keys,      status_keys, value_keys,
                                           category_keys, message_keys,   metric_keys, unit_keys,
                                           counter_keys,  parameter_keys, NULL};

static bool is_among(const CsvColumn *column, const CsvColumns *columns)
{
    LIST_EACH (each, *columns) {
        if (*each == column) {
            return true;
        }
    }
    return false;
}

CsvColumns csv_layout_spare(const CsvTable *table, const CsvLayout *layout, CellKind kind,
                            bool with_empty)
{
    const CsvColumn *parts[] = {layout->name,     layout->task,    layout->status,
                                layout->category, layout->message, layout->metric,
                                layout->unit,     layout->low,     layout->high};
    CsvColumns columns = {0};
    LIST_EACH (column, table->columns) {
        if ((column->kind == kind || (with_empty && column->kind == CELL_MISSING)) &&
            !column->is_counter &&
            !is_among(column, &(CsvColumns){parts, .count = G_N_ELEMENTS(parts)}) &&
            !is_among(column, &layout->parameters) && !is_among(column, &layout->counters)) {
            LIST_PUSH(table->reading->arena, columns, column);
        }
    }
    return columns;
}

bool csv_layout_is_name(const CsvColumn *column)
{
    return g_strv_contains(subject_keys, column->key) || g_strv_contains(task_keys, column->key);
}

static const CsvColumn *unless_taken(const CsvColumn *column, const CsvColumn *taken)
{
    return column == taken ? NULL : column;
}

static const CsvColumn *find_status(const CsvTable *table, const CsvLayout *layout)
{
    const CsvColumn *named = csv_table_find(table, status_keys);
    const CsvColumns found = csv_layout_spare(table, layout, CELL_STATUS, false);
    if (named && named->kind != CELL_NUMBER && found.count == 0) {
        return named;
    }
    return found.count == 1 ? found.items[0] : NULL;
}

/* Beside a status, a lone number is more likely a duration than a score. */
static const CsvColumn *find_value(const CsvTable *table, const CsvLayout *layout)
{
    const CsvColumn *named = csv_table_find(table, value_keys);
    if (layout->value || (named && named->kind == CELL_NUMBER)) {
        return layout->value ? layout->value : named;
    }
    const CsvColumns found = csv_layout_spare(table, layout, CELL_NUMBER, false);
    return found.count == 1 && !(layout->task && layout->status) ? found.items[0] : NULL;
}

static bool has_repeats(const CsvTable *table, const CsvColumn *column)
{
    Arena *scratch = arena_new();
    GHashTable *seen = arena_table(scratch);
    bool repeats = false;
    for (size_t i = 0; i < table->rows.count && !repeats; i++) {
        repeats =
            !g_hash_table_add(seen, (char *)row_cell(table->rows.items[i], column->index)->text);
    }
    arena_drop(scratch);
    return repeats;
}

/* Sets `task` if the headings, or else the repeats in two columns of text, show a long table. */
static void find_task(const CsvTable *table, CsvLayout *layout)
{
    layout->name = layout->name ? layout->name : csv_table_find(table, subject_keys);
    layout->task = unless_taken(csv_table_find(table, task_keys), layout->name);
    const CsvColumns texts = csv_layout_spare(table, layout, CELL_TEXT, false);
    const size_t known = (size_t)(layout->task != NULL) + (layout->name != NULL);
    const size_t others = table->columns.count - (layout->metric != NULL) - (layout->unit != NULL);
    if (others == 3 && known < 2 && texts.count + known == 2) {
        const CsvColumn *task = layout->task ? layout->task : texts.items[0];
        const CsvColumn *name = layout->name ? layout->name : texts.items[texts.count - 1];
        if (has_repeats(table, task) && has_repeats(table, name)) {
            layout->task = task;
            layout->name = name;
        }
    }
}

/* In a wide table, a "platform" that repeats describes the rows rather than names them. */
static const CsvColumn *find_name(const CsvTable *table, const CsvLayout *layout,
                                  const CsvColumn *by_heading)
{
    const CsvColumns texts = csv_layout_spare(table, layout, CELL_TEXT, false);
    if (layout->metric && texts.count == 0) {
        return by_heading;
    }
    g_assert(table->columns.items);
    const CsvColumn *first = texts.count > 0 ? texts.items[0] : table->columns.items;
    const bool is_trait = by_heading && has_repeats(table, by_heading) &&
                          !has_repeats(table, first) && !g_strv_contains(counter_keys, first->key);
    return by_heading && !is_trait ? by_heading : first;
}

/* For each row, the first that has its subject, task and metric. NULL if no row is a repeat. */
static const size_t *find_first_rows(const CsvTable *table, const CsvLayout *layout)
{
    const CsvColumn *parts[] = {layout->name, layout->task, layout->metric, layout->unit};
    size_t *firsts = ARENA_ARRAY(table->reading->arena, size_t, table->rows.count);
    Arena *scratch = arena_new();
    GHashTable *seen = arena_table(scratch);
    GString *key = arena_string(scratch);
    for (size_t row = 0; row < table->rows.count; row++) {
        g_string_truncate(key, 0);
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
            g_string_append(key, parts[i] ? row_cell(table->rows.items[row], parts[i]->index)->text
                                          : "");
            g_string_append_c(key, '\n');
        }
        const size_t *first = g_hash_table_lookup(seen, key->str);
        firsts[row] = first ? *first : row;
        if (!first) {
            g_hash_table_insert(seen, arena_strdup(scratch, key->str), &firsts[row]);
        }
    }
    const bool are_distinct = g_hash_table_size(seen) == table->rows.count;
    arena_drop(scratch);
    return are_distinct ? NULL : firsts;
}

/* A size or a count of threads: named as one, or whole numbers that recur and measure nothing. */
static bool is_parameter(const CsvTable *table, const CsvLayout *layout, const CsvColumn *column)
{
    if (column->kind != CELL_NUMBER || column == layout->value ||
        is_among(column, &layout->asked)) {
        return column->kind == CELL_TEXT;
    }
    Names distinct = names_new(table->reading->arena);
    bool are_whole = true;
    LIST_EACH (row, table->rows) {
        const char *text = row_cell(*row, column->index)->text;
        names_add(&distinct, text);
        are_whole &= !text[strspn(text, G_CSET_DIGITS)];
    }
    return g_strv_contains(parameter_keys, column->key) ||
           (are_whole && 2 * distinct.list.count <= table->rows.count &&
            metric_infer(column->heading, NULL, BETTER_HIGHER).basis == KNOWN_BY_GUESS);
}

/* Rows are samples of one thing only if nothing but their numbers tells them apart. */
static void find_parameters(const CsvTable *table, CsvLayout *layout)
{
    Arena *arena = table->reading->arena;
    const size_t *firsts = find_first_rows(table, layout);
    layout->has_parameters = ARENA_ARRAY(arena, bool, table->rows.count);
    const CsvColumn *parts[] = {layout->status, layout->message, layout->low, layout->high,
                                layout->value};
    for (size_t i = 0; firsts && i < table->columns.count; i++) {
        const CsvColumn *column = &table->columns.items[i];
        if (column->is_counter ||
            is_among(column, &(CsvColumns){parts, .count = G_N_ELEMENTS(parts)})) {
            continue;
        }
        if (g_strv_contains(counter_keys, column->key) && column != layout->name) {
            LIST_PUSH(arena, layout->counters, column);
            continue;
        }
        const bool may_tell = is_parameter(table, layout, column);
        bool tells = false;
        for (size_t row = 0; may_tell && row < table->rows.count; row++) {
            if (!text_equal(row_cell(table->rows.items[row], column->index)->text,
                            row_cell(table->rows.items[firsts[row]], column->index)->text)) {
                tells = layout->has_parameters[firsts[row]] = true;
            }
        }
        if (tells) {
            LIST_PUSH(arena, layout->parameters, column);
        }
    }
    for (size_t row = 0; firsts && row < table->rows.count; row++) {
        layout->has_parameters[row] = layout->has_parameters[firsts[row]];
    }
}

static CsvLayout read_options(const CsvTable *table)
{
    const ReadOptions *options = table->reading->options;
    CsvLayout layout = {
        .name = csv_table_column(table, "name", options->name),
        .low = csv_table_column(table, "low", options->low),
        .high = csv_table_column(table, "high", options->high),
    };
    LIST_EACH (heading, options->values) {
        const CsvColumn *column = csv_table_column(table, "value", *heading);
        if (column && !is_among(column, &layout.asked)) {
            LIST_PUSH(table->reading->arena, layout.asked, column);
        }
    }
    layout.value = layout.asked.count > 0 ? layout.asked.items[0] : NULL;
    return layout;
}

static const CsvColumn *find_text(const CsvTable *table, const CsvLayout *layout,
                                  const char *const *keys)
{
    const CsvColumn *column = unless_taken(csv_table_find(table, keys), layout->name);
    return column && column->kind == CELL_TEXT ? column : NULL;
}

CsvLayout csv_layout_choose(const CsvTable *table)
{
    CsvLayout wide = read_options(table);
    /* With no one column of values, a "metric" column only names the rows. */
    if (wide.asked.count < 2 && find_value(table, &wide)) {
        wide.metric = find_text(table, &wide, metric_keys);
        wide.unit = find_text(table, &wide, unit_keys);
    }
    CsvLayout layout = wide;
    find_task(table, &layout);
    layout.status = find_status(table, &layout);
    layout.value = find_value(table, &layout);
    /* Tasks that repeat for each subject make it long, whichever numbers stand beside them. */
    const bool has_numbers = csv_layout_spare(table, &layout, CELL_NUMBER, false).count > 0;
    const bool is_crossed = layout.task && layout.name && has_numbers &&
                            has_repeats(table, layout.task) && has_repeats(table, layout.name);
    if (layout.task &&
        (layout.status || layout.metric || (layout.name && layout.value) || is_crossed)) {
        layout.category = csv_table_find(table, category_keys);
        layout.message = csv_table_find(table, message_keys);
    } else {
        wide.name = wide.name ? wide.name : find_name(table, &wide, layout.name);
        wide.value = find_value(table, &wide);
        layout = wide;
    }
    find_parameters(table, &layout);
    layout.value = find_value(table, &layout);
    return layout;
}
