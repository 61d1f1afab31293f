/*
 * CSV and TSV. A wide table has a row for each subject and a column for each task; a long one has
 * a row for each task of each subject.
 */
#include "formats/csv_columns.h"
#include "formats/labels.h"
#include "formats/outcome.h"

/* Headings that say what a column is for, the surest first. */
static const char *const subject_keys[] = {"subject", "model",  "model_id", "model_name", "adapter",
                                           "name",    "system", "engine",   "platform",   NULL};
static const char *const task_keys[] = {"task",      "task_id",  "test",    "test_name",
                                        "benchmark", "workload", "check",   "case",
                                        "prompt_id", "prompt",   "dataset", NULL};
static const char *const status_keys[] = {"status", "result", "outcome", NULL};
static const char *const value_keys[] = {"value", "score", NULL};
static const char *const category_keys[] = {"category", "suite", "group", "tier", NULL};
static const char *const message_keys[] = {"message", "detail", "reason", NULL};

/* The part that each column plays. Any may be NULL. */
typedef struct {
    const CsvColumn *name;
    const CsvColumn *task; /* only in a long table */
    const CsvColumn *status;
    const CsvColumn *value;
    const CsvColumn *low;
    const CsvColumn *high;
} CsvLayout;

static bool detect_csv(const Source *source)
{
    return text_has_suffix(source->name, ".csv") || text_has_suffix(source->name, ".tsv") ||
           csv_rows_is_likely(source);
}

/* The columns of a kind that have no part yet. */
static CsvColumns spare_columns(const CsvTable *table, const CsvLayout *layout, CellKind kind)
{
    CsvColumns columns = {0};
    LIST_EACH (column, table->columns) {
        if (column->kind == kind && !column->is_counter && column != layout->name &&
            column != layout->task && column != layout->low && column != layout->high) {
            LIST_PUSH(table->reading->arena, columns, column);
        }
    }
    return columns;
}

static const CsvColumn *unless_taken(const CsvColumn *column, const CsvColumn *taken)
{
    return column == taken ? NULL : column;
}

static const CsvColumn *find_status(const CsvTable *table, const CsvLayout *layout)
{
    const CsvColumn *named = table_find(table, status_keys);
    const CsvColumns found = spare_columns(table, layout, CELL_STATUS);
    if (named && named->kind != CELL_NUMBER && found.count == 0) {
        return named;
    }
    return found.count == 1 ? found.items[0] : NULL;
}

/* Beside a status, a lone number is more likely a duration than a score. */
static const CsvColumn *find_value(const CsvTable *table, const CsvLayout *layout)
{
    const CsvColumn *named = table_find(table, value_keys);
    if (named && named->kind == CELL_NUMBER) {
        return named;
    }
    const CsvColumns found = spare_columns(table, layout, CELL_NUMBER);
    return found.count == 1 && !(layout->task && layout->status) ? found.items[0] : NULL;
}

static bool has_repeats(const CsvTable *table, const CsvColumn *column)
{
    Names seen = names_new(table->reading->arena);
    LIST_EACH (row, table->rows) {
        names_add(&seen, row_cell(*row, column->index)->text);
    }
    return seen.list.count < table->rows.count;
}

/* Sets `task` if the headings, or else the repeats in two columns of text, show a long table. */
static void find_task(const CsvTable *table, CsvLayout *layout)
{
    const CsvColumn *named = layout->name ? layout->name : table_find(table, subject_keys);
    layout->task = unless_taken(table_find(table, task_keys), named);
    layout->name = named;
    const CsvColumns texts = spare_columns(table, layout, CELL_TEXT);
    const size_t known = (size_t)(layout->task != NULL) + (layout->name != NULL);
    if (table->columns.count == 3 && known < 2 && texts.count + known == 2) {
        const CsvColumn *task = layout->task ? layout->task : texts.items[0];
        const CsvColumn *name = layout->name ? layout->name : texts.items[texts.count - 1];
        if (has_repeats(table, task) && has_repeats(table, name)) {
            layout->task = task;
            layout->name = name;
        }
    }
}

/* In a wide table, a "platform" that repeats describes the rows rather than names them. */
static const CsvColumn *find_name(const CsvTable *table, const CsvColumn *by_heading)
{
    const CsvColumns texts = spare_columns(table, &(CsvLayout){0}, CELL_TEXT);
    g_assert(table->columns.items);
    const CsvColumn *first = texts.count > 0 ? texts.items[0] : table->columns.items;
    const bool is_trait =
        by_heading && has_repeats(table, by_heading) && !has_repeats(table, first);
    return by_heading && !is_trait ? by_heading : first;
}

static CsvLayout choose_layout(const CsvTable *table)
{
    const ReadOptions *options = table->reading->options;
    CsvLayout given = {
        .name = table_column(table, "name", options->name),
        .value = table_column(table, "value", options->value),
        .low = table_column(table, "low", options->low),
        .high = table_column(table, "high", options->high),
    };
    CsvLayout layout = given;
    find_task(table, &layout);
    layout.status = find_status(table, &layout);
    layout.value = layout.value ? layout.value : find_value(table, &layout);
    if (layout.task && (layout.status || (layout.name && layout.value))) {
        return layout;
    }

    given.name = given.name ? given.name : find_name(table, layout.name);
    given.value = given.value ? given.value : find_value(table, &given);
    return given;
}

static const char *name_in(const CsvTable *table, const CsvRow *row, const CsvColumn *column)
{
    const char *name = table_text(table, row, column);
    return name ? name : "(unnamed)";
}

/* From a status, a number or both. */
static Result read_result(CsvTable *table, const CsvRow *row, const CsvColumn *status,
                          const CsvColumn *number)
{
    const Measure value = number ? table_number(table, row, number) : unmeasured();
    if (!status) {
        return (Result){.status = value.present ? STATUS_MEASURED : STATUS_NOT_RUN, .value = value};
    }
    Result result = {.status = table_status(table, row, status)};
    result.value =
        value.present && status_is_attempted(result.status) ? value : outcome_value(result.status);
    return result;
}

static Run *add_run(const CsvTable *table, const char *name, bool is_numeric)
{
    const ReadContext *reading = table->reading;
    Run *run = ARENA_NEW(reading->arena, Run);
    *run = (Run){name, reading->source->name, .genre = is_numeric ? "table" : NULL};
    LIST_PUSH(reading->arena, reading->report->runs, run);
    reading->used->direction |= is_numeric;
    return run;
}

static void read_long(CsvTable *table, const CsvLayout *layout)
{
    typedef struct {
        Run *run;
        Names tasks;
    } Subject;

    Arena *arena = table->reading->arena;
    const char *file_label = label_of_file(arena, table->reading->source->name);
    const CsvColumn *category = table_find(table, category_keys);
    const CsvColumn *message = table_find(table, message_keys);
    Names names = names_new(arena);
    Subject *subjects = ARENA_ARRAY(arena, Subject, table->rows.count);
    LIST_EACH (row, table->rows) {
        const char *name = layout->name ? name_in(table, *row, layout->name) : file_label;
        Subject *subject = &subjects[names_add(&names, name)];
        if (!subject->run) {
            *subject = (Subject){add_run(table, name, !layout->status), names_new(arena)};
            subject->run->is_nameless = !layout->name;
        }
        Result result = read_result(table, *row, layout->status, layout->value);
        result.task = names_add_numbered(&subject->tasks, name_in(table, *row, layout->task));
        result.category = table_text(table, *row, category);
        result.message = table_text(table, *row, message);
        LIST_PUSH(arena, subject->run->results, result);
    }
}

/* A column that is empty throughout is a task that nobody ran. */
static CsvColumns choose_tasks(const CsvTable *table, const CsvLayout *layout, CellKind kind)
{
    CsvColumns tasks = {0};
    LIST_EACH (column, table->columns) {
        const bool is_task = table->reading->options->value
                                 ? column == layout->value
                                 : (column->kind == kind || column->kind == CELL_MISSING) &&
                                       !column->is_counter && column != layout->name &&
                                       column != layout->low && column != layout->high;
        if (is_task) {
            LIST_PUSH(table->reading->arena, tasks, column);
        }
    }
    return tasks;
}

static void read_interval(CsvTable *table, const CsvLayout *layout, const CsvRow *row, Entry *entry)
{
    const Measure low = table_number(table, row, layout->low);
    const Measure high = table_number(table, row, layout->high);
    if (!entry->value.present || !low.present || !high.present) {
        return;
    }
    if (low.value > entry->value.value || high.value < entry->value.value) {
        Arena *arena = table->reading->arena;
        table_report(table, row, layout->low, RULE_CSV_INTERVAL,
                     "the interval from %s to %s does not hold the value %s; --low and --high "
                     "take its ends, not its widths",
                     text_from_number(arena, low.value), text_from_number(arena, high.value),
                     text_from_number(arena, entry->value.value));
    }
    entry->low = low;
    entry->high = high;
}

static const char *title_of(const CsvTable *table)
{
    const CsvRow *first = table->sheet->rows.items;
    const char *text = first->cells.items[0].text;
    const bool is_title = table->sheet->header > 0 && first->extent == 1 && *text != '#' &&
                          !g_str_has_prefix(text, "sep=");
    return is_title ? table_text(table, first, &(CsvColumn){0}) : NULL;
}

/* The runs are there already, one for each row. */
static void read_ranking(CsvTable *table, const CsvLayout *layout)
{
    const ReadContext *reading = table->reading;
    Ranking *ranking = ARENA_NEW(reading->arena, Ranking);
    *ranking = (Ranking){
        .title = title_of(table),
        .quantity = layout->value->heading,
        .unit = layout->value->unit,
        .lower_is_better = reading->options->lower_is_better,
    };
    for (size_t i = 0; i < table->rows.count; i++) {
        const CsvRow *row = table->rows.items[i];
        Entry entry = {reading->report->runs.items[i]->name,
                       .value = table_number(table, row, layout->value)};
        if (layout->low && layout->high) {
            read_interval(table, layout, row, &entry);
        }
        LIST_PUSH(reading->arena, ranking->entries, entry);
    }
    reading->used->interval = true;
    reading->report->ranking = ranking;
}

/* Years and sizes can be headings too, but then the names' column is usually called something. */
static void warn_if_headless(const CsvTable *table, const CsvLayout *layout,
                             const CsvColumns *tasks)
{
    const CsvRow *header = &table->sheet->rows.items[table->sheet->header];
    LIST_EACH (task, *tasks) {
        if (row_cell(header, (*task)->index)->kind == CELL_TEXT) {
            return;
        }
    }
    const char *key = layout->name->key;
    if (*key && !g_strv_contains(subject_keys, key) && !g_strv_contains(task_keys, key) &&
        !table->reading->options->name) {
        table_report(table, NULL, NULL, RULE_CSV_HEADER,
                     "this row is read as the header, but looks like data; add a header, or "
                     "confirm this one with --name");
    }
}

static void note_units(const CsvTable *table, const CsvLayout *layout)
{
    LIST_EACH (column, table->columns) {
        if (column->has_units && column != layout->name && !table->reading->options->value) {
            table_report(table, NULL, column, RULE_PASSED_OVER,
                         "passed over the column \"%s\": its numbers have units; to have it read, "
                         "put the unit in the heading",
                         column->heading);
        }
    }
}

static void read_wide(CsvTable *table, const CsvLayout *layout)
{
    const ReadContext *reading = table->reading;
    const CsvColumns numbers = spare_columns(table, layout, CELL_NUMBER);
    const bool is_numeric = layout->value || numbers.count > 0;
    const CsvColumns tasks = choose_tasks(table, layout, is_numeric ? CELL_NUMBER : CELL_STATUS);
    note_units(table, layout);
    if (tasks.count == 0) {
        table_report(table, NULL, NULL, RULE_NO_RESULTS,
                     "no column beside \"%s\" holds plain numbers or statuses",
                     layout->name->heading);
        return;
    }
    warn_if_headless(table, layout, &tasks);
    const size_t errors = diagnostics_errors(reading->diagnostics);
    Names names = names_new(reading->arena);
    LIST_EACH (row, table->rows) {
        const char *name = names_add_numbered(&names, name_in(table, *row, layout->name));
        Run *run = add_run(table, name, is_numeric);
        LIST_EACH (task, tasks) {
            Result result =
                read_result(table, *row, is_numeric ? NULL : *task, is_numeric ? *task : NULL);
            result.task = (*task)->heading;
            LIST_PUSH(reading->arena, run->results, result);
        }
    }

    const Part wanted = reading->options->wanted;
    if (is_numeric && !layout->value && wanted == PART_RANKING) {
        table_report(table, NULL, NULL, RULE_CSV_COLUMN,
                     "several columns hold numbers; choose one with --value: %s",
                     table_headings(table, &numbers));
    } else if (layout->value && (wanted == PART_RANKING || wanted == PART_ANY) &&
               diagnostics_errors(reading->diagnostics) == errors) {
        read_ranking(table, layout);
    }
}

static void read_csv(const ReadContext *reading)
{
    const size_t errors = diagnostics_errors(reading->diagnostics);
    CsvTable *table = table_read(reading);
    if (!table) {
        return;
    }
    reading->used->columns = true;
    const CsvLayout layout = choose_layout(table);
    if (diagnostics_errors(reading->diagnostics) > errors) {
        return;
    }
    if (layout.task) {
        read_long(table, &layout);
    } else {
        read_wide(table, &layout);
    }
}

const Format csv_format = {
    .id = "csv",
    .kind = "CSV or TSV table",
    .syntax = SYNTAX_TABLE,
    .suffixes = {".csv", ".tsv"},
    .detect = detect_csv,
    .keywords = (const char *const *const[]){subject_keys, task_keys, status_keys, value_keys,
                                             category_keys, message_keys, NULL},
    .read = read_csv,
};
