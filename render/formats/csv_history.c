#include "formats/csv_history.h"

#include "base/timestamp.h"

#include <string.h>

enum {
    FEWEST_FOR_A_TREND = 6, /* commits; with fewer, a bundle shows them side by side */
    DIGITS_OF_SECONDS = 10, /* since 1970 */
    DIGITS_OF_MILLISECONDS = 13,
};

/* The rows of one commit, or of one date. */
typedef struct {
    const char *key;
    const CsvRow *first;
    Run run; /* only its time, commit, branch and environment */
} CsvCommit;

struct CsvHistory {
    const CsvColumn *commit; /* either of these may be NULL */
    const CsvColumn *date;
    CsvCommit **of_rows; /* for each of the sheet's */
    LIST(CsvCommit *) commits;
};

static CsvCommit *commit_of(const CsvTable *table, const CsvRow *row)
{
    return table->history ? table->history->of_rows[row - table->csv->rows.items] : NULL;
}

const size_t *csv_history_firsts(const CsvTable *table)
{
    if (!table->history) {
        return NULL;
    }
    size_t *firsts = ARENA_ARRAY(table->reading->arena, size_t, table->rows.count);
    GHashTable *seen = arena_address_table(table->reading->arena);
    for (size_t row = 0; row < table->rows.count; row++) {
        CsvCommit *commit = commit_of(table, table->rows.items[row]);
        const size_t *first = g_hash_table_lookup(seen, commit);
        firsts[row] = first ? *first : row;
        g_hash_table_insert(seen, commit, &firsts[row]);
    }
    return firsts;
}

Run *csv_history_run(const CsvTable *table, const CsvRow *row, GHashTable *runs, Run run)
{
    Arena *arena = table->reading->arena;
    const CsvCommit *commit = commit_of(table, row);
    const char *subject = run.subject ? run.subject : "";
    g_autofree char *joined = commit ? g_strconcat(commit->key, "\n", subject, NULL) : NULL;
    Run *found = g_hash_table_lookup(runs, commit ? joined : subject);
    if (found) {
        return found;
    }
    if (commit) {
        run.time = commit->run.time;
        run.commit = commit->run.commit;
        run.branch = commit->run.branch;
        run.environment = commit->run.environment;
    }
    found = add_run(table->reading, run);
    g_hash_table_insert(runs, arena_strdup(arena, commit ? joined : subject), found);
    return found;
}

/* RFC 3339, from that, or 2026/03/01, or a count since 1970. NULL for any other text. */
static const char *read_date(Arena *arena, const char *text)
{
    const size_t digits = strspn(text, G_CSET_DIGITS);
    if ((digits == DIGITS_OF_SECONDS || digits == DIGITS_OF_MILLISECONDS) &&
        (!text[digits] || text[digits] == '.')) {
        const char *seconds = arena_strndup(arena, text, DIGITS_OF_SECONDS);
        return timestamp_format(arena, (Timestamp){g_ascii_strtoll(seconds, NULL, 10)}, "%FT%TZ");
    }
    /* git's "2026-03-01 14:30:00 +0100", and a spreadsheet's "2026-03-01 14:30". */
    GString *date = arena_string(arena);
    for (const char *at = text; *at && !text_equal(at, " UTC"); at++) {
        if (*at != ' ' || g_ascii_isdigit(at[1])) {
            g_string_append_c(date, *at == '/' ? '-' : *at);
        }
    }
    if (date->len == strlen("2026-03-01 14:30")) {
        g_string_append(date, ":00");
    }
    return timestamp_or_null(date->str);
}

/* Dates order the commits only if each has one. */
static void read_dates(const CsvTable *table, const CsvHistory *history)
{
    for (size_t i = 0; history->date && i < history->commits.count; i++) {
        CsvCommit *commit = history->commits.items[i];
        const char *text = csv_table_text(table, commit->first, history->date);
        commit->run.time = text ? read_date(table->reading->arena, text) : NULL;
        if (!commit->run.time) {
            csv_table_report(table, commit->first, history->date, RULE_HISTORY_ORDER,
                             "\"%s\" is no date such as 2026-03-01 or 2026-03-01T14:30:00Z, so "
                             "the runs are taken in the order of the rows",
                             text ? text : "");
            LIST_EACH (each, history->commits) {
                (*each)->run.time = NULL;
                (*each)->run.commit = (*each)->key;
            }
            return;
        }
    }
}

/* A row whose cell is empty belongs to the one above, as under a merged cell. */
static void group_rows(const CsvTable *table, CsvHistory *history)
{
    Arena *arena = table->reading->arena;
    history->of_rows = ARENA_ARRAY(arena, CsvCommit *, table->csv->rows.count);
    Names keys = names_new(arena);
    const char *above = "(unnamed)";
    LIST_EACH (row, table->rows) {
        const char *commit = csv_table_text(table, *row, history->commit);
        const char *key = commit ? commit : csv_table_text(table, *row, history->date);
        above = key = key ? key : above;
        const size_t number = names_add(&keys, key);
        if (number >= history->commits.count) {
            LIST_PUSH(arena, history->commits, ARENA_NEW(arena, CsvCommit));
            *history->commits.items[number] = (CsvCommit){key, *row, .run.commit = commit};
        }
        history->of_rows[*row - table->csv->rows.items] = history->commits.items[number];
    }
}

static bool is_fixed_by_commit(const CsvTable *table, const CsvColumn *column)
{
    LIST_EACH (row, table->rows) {
        if (!text_equal(row_cell(*row, column->index)->text,
                        row_cell(commit_of(table, *row)->first, column->index)->text)) {
            return false;
        }
    }
    return true;
}

static bool is_asked_for(const CsvTable *table, const CsvColumn *column)
{
    const ReadOptions *options = table->reading->options;
    const char *headings[] = {options->name, options->task, options->status};
    return strings_contain(&STRINGS_OF(headings), column->heading) ||
           strings_contain(&options->values, column->heading);
}

static bool is_among(const CsvColumn *column, const char *const *keys)
{
    return g_strv_contains(keys, column->key);
}

static bool differs_for_each_commit(const CsvTable *table, const CsvColumn *column)
{
    Names texts = names_new(table->reading->arena);
    LIST_EACH (commit, table->history->commits) {
        names_add(&texts, row_cell((*commit)->first, column->index)->text);
    }
    return texts.list.count == table->history->commits.count;
}

/* Whether the column says something of the commit, and nothing of a result. */
static bool take_column(const CsvTable *table, const CsvColumn *column)
{
    const CsvHistory *history = table->history;
    const bool is_branch = text_equal(column->key, "branch");
    const bool is_environment = is_among(column, csv_environment_keys);
    if (column == history->commit || column == history->date || is_among(column, csv_date_keys)) {
        return true;
    }
    const bool describes = is_branch || is_environment || is_among(column, csv_commit_keys) ||
                           is_among(column, csv_release_keys) ||
                           is_among(column, csv_commit_detail_keys);
    if (!describes || is_asked_for(table, column) || !is_fixed_by_commit(table, column)) {
        return false;
    }
    const bool names_dates = !history->commit && is_among(column, csv_release_keys) &&
                             differs_for_each_commit(table, column);
    LIST_EACH (commit, history->commits) {
        const char *text = csv_table_text(table, (*commit)->first, column);
        if (names_dates) {
            (*commit)->run.commit = text;
        } else if (is_branch) {
            (*commit)->run.branch = text;
        } else if (is_environment && text) {
            LIST_PUSH(table->reading->arena, (*commit)->run.environment,
                      (Fact){column->heading, text});
        }
    }
    return true;
}

static const CsvColumn *find_free(const CsvTable *table, const char *const *keys)
{
    const CsvColumn *column = csv_table_find(table, keys);
    return column && column->kind != CELL_MISSING && !is_asked_for(table, column) ? column : NULL;
}

/* Then its dates only say when in one run each was measured. */
static bool has_each_task_once(const CsvTable *table)
{
    const CsvColumn *tasks = csv_table_find(table, csv_task_keys);
    tasks = tasks ? tasks : csv_table_find(table, csv_subject_keys);
    Names names = names_new(table->reading->arena);
    for (size_t i = 0; tasks && i == names.list.count && i < table->rows.count; i++) {
        names_add(&names, row_cell(table->rows.items[i], tasks->index)->text);
    }
    return names.list.count == table->rows.count;
}

/* Unless a history is asked for, a table of models may well say at which commit each was run. */
static bool is_wanted(const CsvTable *table, const CsvHistory *history)
{
    const HistoryUse use = table->reading->options->history;
    if (!history->commit && history->commits.count > 1 && has_each_task_once(table)) {
        return false;
    }
    bool has_statuses = false;
    LIST_EACH (column, table->columns) {
        has_statuses |= column->kind == CELL_STATUS;
    }
    const bool has_subjects =
        csv_table_find(table, csv_subject_keys) &&
        (csv_table_find(table, csv_task_keys) || 2 * history->commits.count > table->rows.count);
    if (use == HISTORY_ALWAYS || has_subjects) {
        return use == HISTORY_ALWAYS;
    }
    return has_statuses ? history->commits.count > 1
                        : use == HISTORY_IF_LONG && history->commit &&
                              history->commits.count >= FEWEST_FOR_A_TREND;
}

void csv_history_find(CsvTable *table)
{
    Arena *arena = table->reading->arena;
    const HistoryUse use = table->reading->options->history;
    CsvHistory *history = ARENA_NEW(arena, CsvHistory);
    *history =
        (CsvHistory){find_free(table, csv_commit_keys), .date = find_free(table, csv_date_keys)};
    if (!history->commit && !history->date && use == HISTORY_ALWAYS) {
        history->commit = find_free(table, csv_release_keys);
    }
    if (use == HISTORY_UNUSED || (!history->commit && !history->date)) {
        return;
    }
    group_rows(table, history);
    if (!is_wanted(table, history)) {
        return;
    }
    table->history = history;
    table->reading->report->is_history = true;
    read_dates(table, history);

    CsvTable rest = {0};
    LIST_EACH (column, table->columns) {
        if (!take_column(table, column)) {
            LIST_PUSH(arena, rest.columns, *column);
        }
    }
    table->columns = rest.columns;
}
