#include "formats/csv_columns.h"

#include "formats/stated_value.h"

#include <string.h>

enum {
    LONGEST_QUOTE = 60
};

static const char *const counter_keys[] = {"",   "#",   "rank",       "index",
                                           "no", "no.", "unnamed:_0", NULL};

static const CsvRow *header_of(const CsvTable *table)
{
    return &table->csv->rows.items[table->csv->header];
}

void csv_table_report(const CsvTable *table, const CsvRow *row, const CsvColumn *column, Rule rule,
                      const char *format, ...)
{
    const ReadContext *reading = table->reading;
    if (diagnostics_overflow(reading->diagnostics, rule)) {
        return;
    }
    row = row ? row : header_of(table);
    const CsvCell *cell = row_cell(row, column ? MIN(column->index, row->cells.count - 1) : 0);
    va_list arguments;
    va_start(arguments, format);
    source_report(reading->source, cell->start, reading->diagnostics, rule, "%s",
                  arena_vprintf(reading->arena, format, arguments));
    va_end(arguments);
}

static const char *on_one_line(Arena *arena, const char *text)
{
    if (!strpbrk(text, "\r\n\t") && !strstr(text, "  ")) {
        return text;
    }
    GString *line = arena_string(arena);
    for (const char *at = text; *at; at++) {
        if (!g_ascii_isspace(*at) || !g_ascii_isspace(at[1])) {
            g_string_append_c(line, g_ascii_isspace(*at) ? ' ' : *at);
        }
    }
    return line->str;
}

static const char *key_of(Arena *arena, const char *heading)
{
    char *lower = arena_take(arena, g_utf8_strdown(on_one_line(arena, heading), -1));
    return g_strdelimit(lower, " ", '_');
}

static CellKind kind_of(const CsvTable *table, const CsvCell *cell)
{
    LIST_EACH (sentinel, table->sentinels) {
        const Measure number = locale_number_value(sentinel, MARK_POINT);
        if (number.present && cell->kind == CELL_NUMBER &&
            locale_number_value(&cell->numeral, MARK_POINT).value == number.value) {
            return CELL_MISSING;
        }
    }
    return strings_contain(&table->reading->options->missing, cell->text) ? CELL_MISSING
                                                                          : cell->kind;
}

static void survey(const CsvTable *table, CsvColumn *column)
{
    size_t counts[CELL_KIND_COUNT] = {0};
    size_t with_units = 0;
    bool are_whole = true;
    LIST_EACH (row, table->rows) {
        const CsvCell *cell = row_cell(*row, column->index);
        const CellKind kind = kind_of(table, cell);
        if (kind == CELL_NUMBER) {
            column->unit = counts[kind] == 0 ? cell->numeral.unit : column->unit;
            column->mark = column->mark ? column->mark : locale_number_mark(&cell->numeral);
            are_whole &= !cell->text[strspn(cell->text, G_CSET_DIGITS)];
        }
        with_units += kind == CELL_TEXT && locale_number_has_unit(cell->text);
        counts[kind]++;
    }
    counts[CELL_MISSING] = 0;
    for (CellKind kind = CELL_NUMBER; kind < CELL_KIND_COUNT; kind++) {
        column->kind = counts[kind] > counts[column->kind] ? kind : column->kind;
    }
    column->has_units = column->kind == CELL_TEXT && 2 * with_units > counts[CELL_TEXT];
    column->is_counter = column->index == 0 && column->kind == CELL_NUMBER && are_whole &&
                         g_strv_contains(counter_keys, column->key);
}

static void read_columns(CsvTable *table)
{
    Arena *arena = table->reading->arena;
    const CsvRow *header = header_of(table);
    Names headings = names_new(arena);
    DecimalMark usual = MARK_UNKNOWN;
    for (size_t i = 0; i < header->extent; i++) {
        const char *text = on_one_line(arena, row_cell(header, i)->text);
        CsvColumn column = {.index = i, .key = key_of(arena, text)};
        survey(table, &column);
        if (*text || column.kind != CELL_MISSING) {
            column.heading = names_add_numbered(
                &headings, *text ? text : arena_printf(arena, "column %zu", i + 1));
            usual = usual || column.kind != CELL_NUMBER ? usual : column.mark;
            LIST_PUSH(arena, table->columns, column);
        }
    }
    LIST_EACH (column, table->columns) {
        column->mark = column->mark ? column->mark : usual;
    }
}

/* As where the pages of an export, or several files, were joined. */
static bool repeats_header(const CsvRow *row, const CsvRow *header)
{
    size_t same = 0;
    while (same < row->extent &&
           text_equal(row_cell(row, same)->text, row_cell(header, same)->text)) {
        same++;
    }
    return same == header->extent;
}

/* A spreadsheet's last row is often a sum, which would top any leaderboard. */
static bool is_total(const CsvTable *table, const CsvRow *row)
{
    static const char *const words[] = {"total", "totals", "total:", "grand_total", NULL};
    return g_strv_contains(words, key_of(table->reading->arena, row_cell(row, 0)->text));
}

/* It is right below the header, and has neither a name nor a result. */
static bool gives_units(const CsvRow *row, const CsvRow *header)
{
    return row == header + 1 && !*row_cell(row, 0)->text && !row_holds_data(row) &&
           *row_cell(header, 0)->text;
}

static bool read_rows(CsvTable *table)
{
    const CsvRow *header = header_of(table);
    const CsvRow *end = table->csv->rows.items + table->csv->rows.count;
    for (const CsvRow *row = header + 1; row < end; row++) {
        if (row->extent > header->extent) {
            csv_table_report(
                table, row, &(CsvColumn){.index = row->extent - 1}, RULE_CSV_SYNTAX,
                "this row has %zu cells, but the header has %zu; name every column, and "
                "quote a cell that holds the delimiter",
                row->extent, header->extent);
            return false;
        }
        if (row->cells.count == 1) {
            csv_table_report(table, row, NULL, RULE_PASSED_OVER,
                             "passed over: the line has one cell");
        } else if (row + 1 == end && table->rows.count > 1 && is_total(table, row)) {
            csv_table_report(table, row, NULL, RULE_PASSED_OVER, "passed over: the row is a total");
        } else if (gives_units(row, header)) {
            csv_table_report(table, row, NULL, RULE_PASSED_OVER,
                             "passed over: the row has no name and no result, like a row of units");
        } else if (!repeats_header(row, header)) {
            LIST_PUSH(table->reading->arena, table->rows, row);
        }
    }
    if (table->rows.count == 0) {
        csv_table_report(table, NULL, NULL, RULE_NO_RESULTS, "there is no row below the header");
        return false;
    }
    if (table->rows.count > MOST_CELLS / header->extent) {
        csv_table_report(table, NULL, NULL, RULE_FILE_TOO_LARGE, "the table has more than %d cells",
                         MOST_CELLS);
        return false;
    }
    return true;
}

CsvTable *csv_table_read(const ReadContext *reading)
{
    const Csv *csv = csv_rows_parse(reading->arena, reading->source);
    if (csv->is_unclosed) {
        source_report(reading->source, csv->last_start, reading->diagnostics, RULE_CSV_SYNTAX,
                      "this quote is never closed; within quotes, write a quote as \"\"");
        return NULL;
    }
    if (!csv->has_data) {
        source_report(reading->source, 0, reading->diagnostics, RULE_NO_RESULTS,
                      "expected a header, then rows with a name and plain numbers or statuses, "
                      "set apart by commas, semicolons or tabs");
        return NULL;
    }
    CsvTable *table = ARENA_NEW(reading->arena, CsvTable);
    *table = (CsvTable){.reading = reading, .csv = csv};
    LIST_EACH (token, reading->options->missing) {
        LIST_PUSH(reading->arena, table->sentinels, locale_number_parse(*token));
    }
    if (!read_rows(table)) {
        return NULL;
    }
    read_columns(table);
    return table;
}

const CsvColumn *csv_table_find(const CsvTable *table, const char *const *keys)
{
    for (; *keys; keys++) {
        LIST_EACH (column, table->columns) {
            if (text_equal(column->key, *keys)) {
                return column;
            }
        }
    }
    return NULL;
}

const char *csv_table_headings(const CsvTable *table, const CsvColumns *columns)
{
    Arena *arena = table->reading->arena;
    Strings headings = {0};
    LIST_EACH (column, *columns) {
        LIST_PUSH(arena, headings, arena_printf(arena, "\"%s\"", (*column)->heading));
    }
    return strings_join(arena, &headings, ", ");
}

const CsvColumn *csv_table_column(const CsvTable *table, const char *flag, const char *heading)
{
    if (!heading) {
        return NULL;
    }
    Arena *arena = table->reading->arena;
    CsvColumns all = {0};
    Strings headings = {0};
    LIST_EACH (column, table->columns) {
        if (text_equal(column->heading, heading)) {
            return column;
        }
        LIST_PUSH(arena, all, column);
        LIST_PUSH(arena, headings, column->heading);
    }
    const CsvColumn *alike = csv_table_find(table, (const char *[]){key_of(arena, heading), NULL});
    if (!alike) {
        csv_table_report(table, NULL, NULL, RULE_CSV_COLUMN,
                         "--%s \"%s\" is none of the columns: %s%s", flag, heading,
                         csv_table_headings(table, &all),
                         suggestion(table->reading, heading, &headings));
    }
    return alike;
}

static const char *quote(const CsvTable *table, const CsvCell *cell)
{
    return text_excerpt(table->reading->arena, cell->text, LONGEST_QUOTE);
}

/* Semicolons go with decimal commas. A number that looks otherwise deserves a warning. */
static DecimalMark guess_mark(CsvTable *table, const CsvRow *row, const CsvColumn *column)
{
    const CsvCell *cell = row_cell(row, column->index);
    const bool has_comma = strchr(cell->text, ',') != NULL;
    const char delimiter = table->csv->delimiter;
    const DecimalMark mark = has_comma && delimiter == ';' ? MARK_COMMA : MARK_POINT;
    if (has_comma != (delimiter == ';') && !table->has_warned) {
        Arena *arena = table->reading->arena;
        table->has_warned = true;
        csv_table_report(
            table, row, column, RULE_NUMBER_AMBIGUOUS,
            "\"%s\" is read as %s, but could be %s; write one number in the column with "
            "two decimals to settle it",
            cell->text, text_from_number(arena, cell->numeral.with_point.value),
            text_from_number(arena, cell->numeral.with_comma.value));
    }
    return mark;
}

Measure csv_table_number(CsvTable *table, const CsvRow *row, const CsvColumn *column)
{
    const CsvCell *cell = row_cell(row, column->index);
    const CellKind kind = kind_of(table, cell);
    if (kind == CELL_NUMBER) {
        const bool must_guess = !column->mark && locale_number_is_ambiguous(&cell->numeral);
        return locale_number_value(&cell->numeral,
                                   must_guess ? guess_mark(table, row, column) : column->mark);
    }
    if (kind != CELL_MISSING) {
        csv_table_report(table, row, column, RULE_NUMBER_SYNTAX,
                         "\"%s\" in the column \"%s\" is not a number; if it means not run, say so "
                         "with --missing",
                         quote(table, cell),
                         text_excerpt(table->reading->arena, column->heading, LONGEST_QUOTE));
    }
    return unmeasured();
}

Measure csv_table_number_if_any(const CsvTable *table, const CsvRow *row, const CsvColumn *column)
{
    const CsvCell *cell = row_cell(row, column->index);
    const bool is_plain = kind_of(table, cell) == CELL_NUMBER &&
                          (column->mark || !locale_number_is_ambiguous(&cell->numeral));
    return is_plain ? locale_number_value(&cell->numeral, column->mark) : unmeasured();
}

Status csv_table_status(const CsvTable *table, const CsvRow *row, const CsvColumn *column)
{
    const CsvCell *cell = row_cell(row, column->index);
    const CellKind kind = kind_of(table, cell);
    if (kind != CELL_STATUS && kind != CELL_MISSING) {
        Strings ids = {0};
        for (int i = 0; i < STATUS_COUNT; i++) {
            const Status status = status_in_reading_order(i);
            if (status != STATUS_MEASURED) {
                LIST_PUSH(table->reading->arena, ids, status_id(status));
            }
        }
        csv_table_report(table, row, column, RULE_VALUE_ENUM, "\"%s\" is none of the statuses %s%s",
                         quote(table, cell), strings_join(table->reading->arena, &ids, ", "),
                         suggestion(table->reading, cell->text, &ids));
    }
    return kind == CELL_STATUS ? cell->status : STATUS_NOT_RUN;
}

const char *csv_table_text(const CsvTable *table, const CsvRow *row, const CsvColumn *column)
{
    const char *text = column ? row_cell(row, column->index)->text : "";
    return *text ? on_one_line(table->reading->arena, text) : NULL;
}
