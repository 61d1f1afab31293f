#include "formats/csv_rows.h"

#include "formats/csv_headings.h"
#include "formats/csv_pool.h"
#include "formats/format.h"
#include "formats/vote_columns.h"
#include "syntax/syntax.h"

#include <string.h>

enum {
    SNIFFED_ROWS = 200
};

static size_t count_lines(const char *text, size_t most)
{
    size_t count = 1;
    for (; count < most && (text = strchr(text, '\n')); text++) {
        count++;
    }
    return count;
}

static Csv *split(Arena *arena, Bytes text, char delimiter, size_t most_rows)
{
    Csv *csv = ARENA_NEW(arena, Csv);
    csv->delimiter = delimiter;
    LIST_PLAN(arena, csv->rows, count_lines(text.data, MIN(most_rows, MOST_CELLS)));
    CsvPool *pool = csv_pool_new(arena);
    RowCursor *cursor = row_cursor_new(arena, text, 0, delimiter);
    const TextRow *row = NULL;
    while (csv->rows.count < most_rows && (row = row_cursor_next(cursor))) {
        LIST_PUSH(arena, csv->rows, csv_pool_add(pool, row));
    }
    csv->end = csv->rows.count;
    csv->last_start = row_cursor_offset(cursor);
    csv->is_unclosed = !row && csv->last_start < text.size;
    return csv;
}

bool row_holds_data(const CsvRow *row)
{
    for (size_t i = 0; i < row->count; i++) {
        if (row->cells[i]->kind == CELL_NUMBER || row->cells[i]->kind == CELL_STATUS) {
            return row->count > 1;
        }
    }
    return false;
}

/* Then it is a table even if its statuses are in words that are not known, so that those are named.
 */
static bool heads_statuses(const Csv *csv)
{
    const CsvRow *header = csv->header + 1 < csv->end ? &csv->rows.items[csv->header] : NULL;
    for (size_t i = 1; header && header[1].extent == header->extent && i < header->extent; i++) {
        g_autofree char *key = g_ascii_strdown(row_cell(header, i)->text, -1);
        if (g_strv_contains(csv_status_keys, key)) {
            return true;
        }
    }
    return false;
}

static size_t count_data_rows(const Csv *csv, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        count += row_holds_data(&csv->rows.items[i]);
    }
    return count;
}

static bool heads_votes(Arena *arena, const Csv *csv, size_t header, size_t end)
{
    const CsvRow *rows = csv->rows.items;
    return vote_columns_find(arena, rows + header, rows + end).kind != VOTES_NONE;
}

/* Votes may be all words, so it takes their headings to tell that they are data. */
static bool find_votes(Arena *arena, Csv *csv)
{
    for (size_t i = 0; !csv->has_votes && i < MIN(csv->end, SNIFFED_ROWS); i++) {
        csv->has_votes = csv->has_data = heads_votes(arena, csv, i, csv->end);
        csv->header = csv->has_votes ? i : 0;
    }
    return csv->has_votes;
}

/* Commas also stand in numbers and titles, so they must do far better than a tab or semicolon. */
static char sniff_delimiter(Bytes text)
{
    char best = ',';
    size_t most = 0;
    for (const char *delimiter = SYNTAX_DELIMITERS; *delimiter; delimiter++) {
        Arena *scratch = arena_new();
        Csv *csv = split(scratch, text, *delimiter, SNIFFED_ROWS);
        const size_t count =
            find_votes(scratch, csv) ? 3 * (size_t)SNIFFED_ROWS : count_data_rows(csv, 0, csv->end);
        arena_drop(scratch);
        if (count > 2 * most) {
            best = *delimiter;
            most = count;
        }
    }
    return best;
}

/* The median, among the rows that hold data. */
static size_t usual_extent(const Csv *csv)
{
    g_autoptr(GArray) counts = g_array_new(FALSE, TRUE, sizeof(size_t)); /* by extent */
    size_t all = 0;
    LIST_EACH (row, csv->rows) {
        if (row_holds_data(row)) {
            g_array_set_size(counts, MAX(counts->len, (guint)row->extent + 1));
            g_array_index(counts, size_t, row->extent)++;
            all++;
        }
    }
    size_t extent = 0;
    for (size_t narrower = 0; all > 0 && narrower <= all / 2;) {
        narrower += g_array_index(counts, size_t, ++extent);
    }
    return MAX(extent, 2);
}

static bool is_comment(const CsvRow *row)
{
    const char *text = row->cells[0]->text;
    return text[0] == '#' && text[1] == ' ';
}

/* The first row that is as wide as the data, unless it is a title that a comma made so. */
static size_t find_header(const Csv *csv)
{
    const size_t width = usual_extent(csv);
    const CsvRow *rows = csv->rows.items;
    for (size_t i = 0; i + 1 < csv->rows.count; i++) {
        const CsvRow *next = &rows[i + 1];
        const bool is_title = next->follows_gap && next->extent >= width && !row_holds_data(next);
        if (rows[i].extent < width || is_title || is_comment(&rows[i])) {
            continue;
        }
        /* Data that is wider than its header is a fault to report, not a header. */
        const bool overflows = i > 0 && row_holds_data(&rows[i]) && !rows[i].follows_gap &&
                               rows[i - 1].extent > 1 && !row_holds_data(&rows[i - 1]);
        return i - overflows;
    }
    return 0;
}

static bool has_name_heading(Arena *arena, const CsvRow *row)
{
    for (size_t i = 0; i < row->count; i++) {
        if (csv_key_is_name(csv_heading_key(arena, row->cells[i]->text))) {
            return true;
        }
    }
    return false;
}

/* It is all words, and stands above data. */
static bool could_be_header(const Csv *csv, size_t index)
{
    const CsvRow *row = &csv->rows.items[index];
    return index + 1 < csv->rows.count && row->extent > 1 && !row_holds_data(row) &&
           row_holds_data(row + 1);
}

/* Lines such as "Machine,M2" are as wide as a table of two columns, and so pass for its header. */
static size_t skip_settings(Arena *arena, Csv *csv, size_t first)
{
    const CsvRow *rows = csv->rows.items;
    /* So does a row of headings over groups of columns. */
    if (could_be_header(csv, first + 1) && has_name_heading(arena, &rows[first + 1]) &&
        !has_name_heading(arena, &rows[first])) {
        return first + 1;
    }
    bool are_table = !row_holds_data(&rows[first]);
    for (size_t i = first + 1; i < MIN(csv->rows.count, SNIFFED_ROWS) && rows[i - 1].extent <= 2;
         i++) {
        if (could_be_header(csv, i)) {
            const bool has_lone_gap = rows[i].follows_gap && !rows[i + 1].follows_gap;
            const bool is_named = has_name_heading(arena, &rows[i]);
            const bool is_table =
                are_table && i > first + 1 && has_name_heading(arena, &rows[first]);
            if ((is_named || has_lone_gap) && !is_table && !row_repeats(&rows[i], &rows[first])) {
                csv->may_follow_table = are_table && i > first + 1 && !is_named;
                return i;
            }
        }
        are_table &= row_holds_data(&rows[i]);
    }
    return first;
}

/* The same header again only joins pages. Another would put its numbers under the wrong names. */
static size_t find_other_table(Arena *arena, const Csv *csv)
{
    const CsvRow *header = &csv->rows.items[csv->header];
    for (size_t i = csv->header + 2; i < csv->rows.count; i++) {
        const CsvRow *row = &csv->rows.items[i];
        const char *first = row_cell(row, 0)->text;
        if (could_be_header(csv, i) && !row_repeats(row, header) && *first &&
            (text_equal(first, row_cell(header, 0)->text) ||
             (row->follows_gap && csv_key_is_name(csv_heading_key(arena, first))))) {
            return i;
        }
    }
    return 0;
}

static const Csv *parse_delimited(Arena *arena, Bytes text, size_t most_rows)
{
    Csv *csv = split(arena, text, sniff_delimiter(text), most_rows);
    if (csv->rows.count > 0 && !find_votes(arena, csv)) {
        csv->header = skip_settings(arena, csv, find_header(csv));
        csv->other = find_other_table(arena, csv);
        csv->end = csv->other > 0 ? csv->other : csv->end;
        csv->has_data = count_data_rows(csv, csv->header + 1, csv->end) > 0 || heads_statuses(csv);
    }
    return csv;
}

static const Csv *parse_markdown(Arena *arena, Bytes text)
{
    const TextRows rows = text_rows_markdown(arena, text);
    Csv *csv = ARENA_NEW(arena, Csv);
    *csv = (Csv){'|', .is_markdown = true, .end = rows.count};
    CsvPool *pool = csv_pool_new(arena);
    LIST_EACH (row, rows) {
        LIST_PUSH(arena, csv->rows, csv_pool_add(pool, row));
    }
    for (size_t first = 0, end = 0; first < rows.count && csv->other == 0; first = end) {
        while (end < rows.count && rows.items[end].table == rows.items[first].table) {
            end++;
        }
        const bool has_votes = heads_votes(arena, csv, first, end);
        if (count_data_rows(csv, first + 1, end) == 0 && !has_votes) {
            continue;
        }
        if (csv->has_data) {
            csv->other = first;
        } else {
            csv->header = first;
            csv->end = end;
            csv->has_data = true;
            csv->has_votes = has_votes;
        }
    }
    return csv;
}

static const Csv *parse(Arena *arena, const Source *source, size_t most_rows)
{
    return syntax_is_markdown(source->name, source->text.data)
               ? parse_markdown(arena, source->text)
               : parse_delimited(arena, source->text, most_rows);
}

const Csv *csv_rows_parse(Arena *arena, const Source *source)
{
    return parse(arena, source, SIZE_MAX);
}

const Csv *csv_rows_parse_start(Arena *arena, const Source *source)
{
    return parse(arena, source, SNIFFED_ROWS);
}

const char *csv_rows_excerpt(Arena *arena, const Source *source, const Csv *csv)
{
    /* Only so plain a table is sure to keep its header when rows are taken out. */
    const CsvRow *rows = csv->rows.items;
    if (csv->is_markdown || csv->rows.count <= SNIFFED_ROWS || rows->record || csv->header > 0 ||
        csv->other > 0 || rows[1].follows_gap || !row_holds_data(&rows[1])) {
        return NULL;
    }
    const char *text = source->text.data;
    GString *excerpt =
        g_string_append_len(arena_string(arena), text, (gssize)rows[SNIFFED_ROWS].start);
    for (const CsvRow *row = &rows[SNIFFED_ROWS]; row < rows + csv->rows.count; row++) {
        if (row->has_new_words) {
            g_string_append_len(excerpt, text + row->start,
                                (gssize)(row_offset(row, row->count) - row->start));
            g_string_append_c(excerpt, '\n');
        }
    }
    return excerpt->len < source->text.size / 2 ? excerpt->str : NULL;
}

/* A log has no header: its first line is like the rest, or they open with a time or a verdict. */
static bool is_log(Arena *arena, const Csv *csv)
{
    const CsvRow *header = &csv->rows.items[csv->header];
    const CsvRow *row = header + 1;
    while (!row_holds_data(row)) {
        row++;
    }
    const CsvCell *first = row_cell(header, 0);
    if (row_cell(row, 0)->kind == CELL_STATUS) {
        return first->kind == CELL_STATUS ||
               !g_strv_contains(csv_success_keys, csv_heading_key(arena, first->text));
    }
    for (size_t i = 0; i < header->extent; i++) {
        const char *unit = row_cell(header, i)->numeral.unit;
        if (unit && text_equal(unit, row_cell(row, i)->numeral.unit)) {
            return true;
        }
    }
    return g_regex_match_simple("\\d:\\d\\d:\\d\\d", first->text, 0, 0);
}

/* In prose and logs, a line that reads as data is the exception. */
bool csv_rows_is_likely(const Source *source)
{
    Arena *scratch = arena_new();
    const Csv *csv = csv_rows_parse_start(scratch, source);
    const size_t first = csv->header + 1;
    const bool is_likely =
        csv->has_data &&
        (csv->is_markdown || csv->has_votes || heads_statuses(csv) ||
         (2 * count_data_rows(csv, first, csv->end) >= csv->end - first && !is_log(scratch, csv)));
    arena_drop(scratch);
    return is_likely;
}

bool row_repeats(const CsvRow *row, const CsvRow *header)
{
    size_t same = 0;
    while (same < row->extent &&
           text_equal(row_cell(row, same)->text, row_cell(header, same)->text)) {
        same++;
    }
    return same == header->extent;
}

size_t row_offset(const CsvRow *row, size_t column)
{
    size_t offset = row->start;
    for (size_t i = 0; i < MIN(column, row->count); i++) {
        offset += row->cells[i]->size + (i + 1 < row->count);
    }
    return offset;
}

const CsvCell *row_cell(const CsvRow *row, size_t column)
{
    return column < row->count ? row->cells[column] : &csv_empty_cell;
}
