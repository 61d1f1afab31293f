#include "formats/tables/csv_dialect.h"

#include "base/job.h"
#include "formats/tables/csv_headings.h"
#include "syntax/syntax.h"

enum {
    SNIFFED_ROWS = 200,
    LEAST_DIVIDED = 256 * 1024,
};

static void add_row(Csv *csv, const TextRow *row)
{
    for (size_t i = 0; i < row->cells.count; i++) {
        const CsvCode code = csv_add_text(csv, i, row->cells.items[i].text);
        LIST_APPEND(csv->arena, csv->codes, code);
    }
    csv_add_row(csv, row->cells.items->start, row->follows_gap);
}

/* The rows that start between two offsets. */
typedef struct {
    Csv *csv;
    const Source *source;
    size_t start;
    size_t end;
    size_t most_rows;
} CsvPart;

static void split_part(void *context)
{
    CsvPart *part = context;
    Csv *csv = part->csv;
    const Bytes text = part->source->text;
    RowCursor *cursor = row_cursor_new(csv->arena, text, part->start, csv->delimiter);
    const TextRow *row = &(TextRow){0};

    while (csv->rows.count < part->most_rows && row_cursor_offset(cursor) < part->end &&
           (row = row_cursor_next(cursor))) {
        add_row(csv, row);
        source_evict_passed(part->source, row->cells.items->start, row_cursor_offset(cursor));
    }
    csv->end = csv->rows.count;
    csv->last_start = row_cursor_offset(cursor);
    csv->is_unclosed = !row && csv->last_start < text.size;
}

/* Going by its start, so that its lists need not grow. What is never used takes no memory. */
static Csv *plan_table(Arena *arena, const Csv *start, size_t size)
{
    Csv *csv = csv_new(arena, start->delimiter);
    const size_t times = 2 * size / MAX(start->last_start, 1) + 1;
    csv_plan(csv, MIN(times * start->rows.count, size), MIN(times * start->codes.count, size));
    return csv;
}

/* Another core takes the second half. That is wasted if it turns out to start within quotes. */
static Csv *split_whole(Arena *arena, const Source *source, const Csv *start)
{
    const Bytes text = source->text;
    Arena *other = arena_new_in(arena);
    const size_t middle = text.size < LEAST_DIVIDED
                              ? text.size
                              : (size_t)(syntax_next_line(text.data + text.size / 2) - text.data);
    CsvPart first = {plan_table(arena, start, text.size), source, 0, middle, SIZE_MAX};
    CsvPart second = {plan_table(other, start, text.size - middle), source, middle, text.size,
                      SIZE_MAX};
    const Job job = job_start(split_part, &second, middle < text.size);
    split_part(&first);
    job_finish(job);
    Csv *csv = first.csv;
    if (csv->last_start == middle && middle < text.size && !csv->is_unclosed) {
        csv_append(csv, second.csv);
        csv->end = csv->rows.count;
        csv->last_start = second.csv->last_start;
        csv->is_unclosed = second.csv->is_unclosed;
    } else if (!csv->is_unclosed) {
        split_part(&(CsvPart){csv, source, csv->last_start, text.size, SIZE_MAX});
    }
    return csv;
}

/* Then it is a table even if its statuses are in words that are not known, so that those are named.
 */
static bool heads_statuses(const Csv *csv)
{
    const CsvRow *header = csv->header + 1 < csv->end ? &csv->rows.items[csv->header] : NULL;
    for (size_t i = 1; header && row_extent(csv, &header[1]) == row_extent(csv, header) &&
                       i < row_extent(csv, header);
         i++) {
        g_autofree char *key = g_ascii_strdown(row_cell(csv, header, i)->text, -1);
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
        count += csv->rows.items[i].holds_data;
    }
    return count;
}

static bool has_data_row(const Csv *csv, size_t first)
{
    while (first < csv->end && !csv->rows.items[first].holds_data) {
        first++;
    }
    return first < csv->end;
}

static bool heads_votes(Arena *arena, const Csv *csv, size_t header, size_t end)
{
    const CsvRow *rows = csv->rows.items;
    return vote_columns_find(arena, csv, rows + header, rows + end).kind != VOTES_NONE;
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
static Csv *sniff(Arena *arena, const Source *source)
{
    Csv *best = NULL;
    size_t most = 0;
    for (const char *delimiter = SYNTAX_DELIMITERS; *delimiter; delimiter++) {
        Csv *csv = csv_new(arena, *delimiter);
        split_part(&(CsvPart){csv, source, 0, source->text.size, SNIFFED_ROWS});
        const size_t count =
            find_votes(arena, csv) ? 3 * (size_t)SNIFFED_ROWS : count_data_rows(csv, 0, csv->end);
        if (count > 2 * most || (most == 0 && *delimiter == ',')) {
            best = csv;
            most = count;
        }
    }
    return best;
}

/* The median, among the rows that hold data. */
static size_t usual_extent(const Csv *csv)
{
    size_t *counts = ARENA_ARRAY(csv->arena, size_t, csv->latest.count + 1); /* by extent */
    size_t all = 0;
    LIST_EACH (row, csv->rows) {
        if (row->holds_data) {
            counts[row_extent(csv, row)]++;
            all++;
        }
    }
    size_t extent = 0;
    for (size_t narrower = 0; all > 0 && narrower <= all / 2;) {
        narrower += counts[++extent];
    }
    return MAX(extent, 2);
}

static bool is_comment(const Csv *csv, const CsvRow *row)
{
    const char *text = row_cell(csv, row, 0)->text;
    return text[0] == '#' && text[1] == ' ';
}

/* The first row that is as wide as the data, unless it is a title that a comma made so. */
static size_t find_header(const Csv *csv)
{
    const size_t width = usual_extent(csv);
    const CsvRow *rows = csv->rows.items;
    for (size_t i = 0; i + 1 < csv->rows.count; i++) {
        const CsvRow *next = &rows[i + 1];
        const bool is_title =
            next->follows_gap && row_extent(csv, next) >= width && !next->holds_data;
        if (row_extent(csv, &rows[i]) < width || is_title || is_comment(csv, &rows[i])) {
            continue;
        }
        /* Data that is wider than its header is a fault to report, not a header. */
        const bool overflows = i > 0 && rows[i].holds_data && !rows[i].follows_gap &&
                               row_extent(csv, &rows[i - 1]) > 1 && !rows[i - 1].holds_data;
        return i - overflows;
    }
    return 0;
}

static bool has_name_heading(Arena *arena, const Csv *csv, const CsvRow *row)
{
    for (size_t i = 0; i < row_width(row); i++) {
        if (csv_key_is_name(csv_heading_key(arena, row_cell(csv, row, i)->text))) {
            return true;
        }
    }
    return false;
}

/* It is all words, and stands above data. */
static bool could_be_header(const Csv *csv, size_t index)
{
    const CsvRow *row = &csv->rows.items[index];
    return index + 1 < csv->rows.count && !row->holds_data && row_extent(csv, row) > 1 &&
           row[1].holds_data;
}

/* Lines such as "Machine,M2" are as wide as a table of two columns, and so pass for its header. */
static size_t skip_settings(Arena *arena, Csv *csv, size_t first)
{
    const CsvRow *rows = csv->rows.items;
    /* So does a row of headings over groups of columns. */
    if (could_be_header(csv, first + 1) && has_name_heading(arena, csv, &rows[first + 1]) &&
        !has_name_heading(arena, csv, &rows[first])) {
        return first + 1;
    }
    bool are_table = !rows[first].holds_data;
    for (size_t i = first + 1;
         i < MIN(csv->rows.count, SNIFFED_ROWS) && row_extent(csv, &rows[i - 1]) <= 2; i++) {
        if (could_be_header(csv, i)) {
            const bool has_lone_gap = rows[i].follows_gap && !rows[i + 1].follows_gap;
            const bool is_named = has_name_heading(arena, csv, &rows[i]);
            const bool is_table =
                are_table && i > first + 1 && has_name_heading(arena, csv, &rows[first]);
            if ((is_named || has_lone_gap) && !is_table &&
                !row_repeats(csv, &rows[i], &rows[first])) {
                csv->may_follow_table = are_table && i > first + 1 && !is_named;
                return i;
            }
        }
        are_table &= rows[i].holds_data;
    }
    return first;
}

/* The same header again only joins pages. Another would put its numbers under the wrong names. */
static size_t find_other_table(Arena *arena, const Csv *csv)
{
    const CsvRow *header = &csv->rows.items[csv->header];
    for (size_t i = csv->header + 2; i < csv->rows.count; i++) {
        const CsvRow *row = &csv->rows.items[i];
        if (!could_be_header(csv, i)) {
            continue;
        }
        const char *first = row_cell(csv, row, 0)->text;
        if (!row_repeats(csv, row, header) && *first &&
            (text_equal(first, row_cell(csv, header, 0)->text) ||
             (row->follows_gap && csv_key_is_name(csv_heading_key(arena, first))))) {
            return i;
        }
    }
    return 0;
}

static Csv *parse_delimited(Arena *arena, const Source *source, bool is_whole)
{
    Csv *csv = sniff(arena, source);
    if (is_whole && csv->last_start < source->text.size) {
        csv = split_whole(arena, source, csv);
    }
    if (csv->rows.count > 0 && !find_votes(arena, csv)) {
        csv->header = skip_settings(arena, csv, find_header(csv));
        csv->other = find_other_table(arena, csv);
        csv->end = csv->other > 0 ? csv->other : csv->end;
        csv->has_data = has_data_row(csv, csv->header + 1) || heads_statuses(csv);
    }
    return csv;
}

static Csv *parse_markdown(Arena *arena, Bytes text)
{
    const TextRows rows = text_rows_markdown(arena, text);
    Csv *csv = csv_new(arena, '|');
    csv->markdown = rows;
    LIST_EACH (row, rows) {
        add_row(csv, row);
    }
    csv->end = csv->rows.count;
    for (size_t first = 0, end = 0; first < csv->rows.count && csv->other == 0; first = end) {
        while (end < csv->rows.count && rows.items[end].table == rows.items[first].table) {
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

static Csv *parse(Arena *arena, const Source *source, bool is_whole)
{
    return syntax_is_markdown(source->name, source->text.data)
               ? parse_markdown(arena, source->text)
               : parse_delimited(arena, source, is_whole);
}

Csv *csv_parse_text(Arena *arena, const Source *source)
{
    return parse(arena, source, true);
}

/* A log has no header: its first line is like the rest, or they open with a time or a verdict. */
static bool is_log(Arena *arena, const Csv *csv)
{
    const CsvRow *header = &csv->rows.items[csv->header];
    const CsvRow *row = header + 1;
    while (!row->holds_data) {
        row++;
    }
    const CsvCell *first = row_cell(csv, header, 0);
    if (row_cell(csv, row, 0)->kind == CELL_STATUS) {
        return first->kind == CELL_STATUS ||
               !g_strv_contains(csv_success_keys, csv_heading_key(arena, first->text));
    }
    for (size_t i = 0; i < row_extent(csv, header); i++) {
        const char *unit = row_cell(csv, header, i)->number->numeral.unit;
        if (unit && text_equal(unit, row_cell(csv, row, i)->number->numeral.unit)) {
            return true;
        }
    }
    return g_regex_match_simple("\\d:\\d\\d:\\d\\d", first->text, 0, 0);
}

/* In prose and logs, a line that reads as data is the exception. */
bool csv_is_likely(const Source *source)
{
    g_autoptr(Arena) scratch = arena_new();
    const Csv *csv = parse(scratch, source, false);
    const size_t first = csv->header + 1;
    return csv->has_data && (csv->markdown.items || csv->has_votes || heads_statuses(csv) ||
                             (2 * count_data_rows(csv, first, csv->end) >= csv->end - first &&
                              !is_log(scratch, csv)));
}
