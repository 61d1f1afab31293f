#include "formats/csv_rows.h"

#include "syntax/syntax.h"

#include <csv.h>
#include <string.h>

enum {
    SNIFFED_ROWS = 200,
    LONGEST_WORD = 24
};

static const char *const missing_words[] = {"",     "n/a",  "na", "-", "nan", "#n/a",
                                            "null", "none", "–",  "—", NULL};

static const struct {
    const char *word;
    Status status;
} synonyms[] = {
    {"passed", STATUS_PASS},  {"ok", STATUS_PASS},         {"success", STATUS_PASS},
    {"failed", STATUS_FAIL},  {"failure", STATUS_FAIL},    {"timed_out", STATUS_TIMEOUT},
    {"skip", STATUS_NOT_RUN}, {"skipped", STATUS_NOT_RUN}, {"pending", STATUS_NOT_RUN},
    {"crash", STATUS_ERROR},  {"blocked", STATUS_BLOCKED},
};

typedef struct {
    Arena *arena;
    Csv *csv;
    CsvRow row;
    size_t start; /* of the cell that is being read */
    size_t end;   /* of what libcsv has been given, less the delimiter or line break */
} Splitter;

static bool parse_status(const char *word, Status *status)
{
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        if (text_equal(word, synonyms[i].word)) {
            *status = synonyms[i].status;
            return true;
        }
    }
    return status_parse(word, status) && *status != STATUS_MEASURED;
}

static CellKind classify(Arena *arena, CsvCell *cell)
{
    cell->numeral = locale_number_parse(cell->text);
    /* 192.168.100.200 would pass for a German number. */
    if (locale_number_is_number(&cell->numeral) && !g_hostname_is_ip_address(cell->text)) {
        return CELL_NUMBER;
    }
    if (strlen(cell->text) > LONGEST_WORD) {
        return CELL_TEXT;
    }
    char *word = g_strdelimit(arena_take(arena, g_ascii_strdown(cell->text, -1)), " ", '_');
    if (g_strv_contains(missing_words, word)) {
        return CELL_MISSING;
    }
    return parse_status(word, &cell->status) ? CELL_STATUS : CELL_TEXT;
}

/* Text that was pasted from a web page is often padded with no-break spaces. */
static const char *trimmed(Arena *arena, const char *start, const char *end)
{
    while (start < end && g_unichar_isspace(g_utf8_get_char(start))) {
        start = g_utf8_next_char(start);
    }
    while (start < end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end)))) {
        end = g_utf8_prev_char(end);
    }
    return arena_strndup(arena, start, (size_t)(end - start));
}

static void on_cell(void *bytes, size_t size, void *context)
{
    Splitter *splitter = context;
    const char *text = size > 0 ? trimmed(splitter->arena, bytes, (char *)bytes + size) : "";
    CsvCell cell = {text, splitter->start, .end = splitter->end};
    cell.kind = *text ? classify(splitter->arena, &cell) : CELL_MISSING;
    LIST_PUSH(splitter->arena, splitter->row.cells, cell);
    splitter->row.extent = *text ? splitter->row.cells.count : splitter->row.extent;
    splitter->start = splitter->end + 1;
}

static void on_row(int terminator G_GNUC_UNUSED, void *context)
{
    Splitter *splitter = context;
    const bool is_empty = splitter->row.extent == 0;
    if (!is_empty) {
        LIST_PUSH(splitter->arena, splitter->csv->rows, splitter->row);
    }
    splitter->row = (CsvRow){.follows_gap = is_empty};
    splitter->start = splitter->end + 1;
}

/* libcsv gives no positions, so it is fed up to each place at which a cell could end. */
static Csv *split(Arena *arena, Bytes text, char delimiter, size_t most_rows)
{
    Csv *csv = ARENA_NEW(arena, Csv);
    csv->delimiter = delimiter;
    Splitter splitter = {.arena = arena, .csv = csv};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    /* Its buffer grows by this much at a time, which by default is quadratic in a long cell. */
    csv_set_blk_size(&parser, text.size + 1);

    const char stops[] = {delimiter, '\r', '\n', '\0'};
    for (size_t at = 0; at < text.size && csv->rows.count < most_rows; at = splitter.end + 1) {
        splitter.end = at + strcspn(text.data + at, stops);
        const size_t size = MIN(splitter.end + 1, text.size) - at;
        csv_parse(&parser, text.data + at, size, on_cell, on_row, &splitter);
        if (text.data[splitter.end] == '\r' && text.data[splitter.end + 1] == '\n') {
            /* One line break, not a line and a gap. */
            splitter.end++;
            splitter.start += splitter.start == splitter.end;
        }
    }
    /* Strict only now: a quote within a cell, as in 5" disk, is harmless. */
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    splitter.end = text.size;
    csv->last_start = splitter.start;
    csv->is_unclosed = csv_fini(&parser, on_cell, on_row, &splitter) != 0;
    csv_free(&parser);
    return csv;
}

bool row_holds_data(const CsvRow *row)
{
    LIST_EACH (cell, row->cells) {
        if (cell->kind == CELL_NUMBER || cell->kind == CELL_STATUS) {
            return row->cells.count > 1;
        }
    }
    return false;
}

static size_t count_data_rows(const Csv *csv, size_t first)
{
    size_t count = 0;
    for (size_t i = first; i < csv->rows.count; i++) {
        count += row_holds_data(&csv->rows.items[i]);
    }
    return count;
}

/* Commas also stand in numbers and titles, so they must do far better than a tab or semicolon. */
static char sniff_delimiter(Bytes text)
{
    char best = ',';
    size_t most = 0;
    for (const char *delimiter = SYNTAX_DELIMITERS; *delimiter; delimiter++) {
        Arena *scratch = arena_new();
        const size_t count = count_data_rows(split(scratch, text, *delimiter, SNIFFED_ROWS), 0);
        arena_drop(scratch);
        if (count > 2 * most) {
            best = *delimiter;
            most = count;
        }
    }
    return best;
}

static int compare_sizes(const size_t *left, const size_t *right)
{
    return COMPARE(*left, *right);
}

static size_t usual_extent(Arena *arena, const Csv *csv)
{
    LIST(size_t) extents = {0};
    LIST_EACH (row, csv->rows) {
        if (row_holds_data(row)) {
            LIST_PUSH(arena, extents, row->extent);
        }
    }
    LIST_SORT(extents, compare_sizes);
    return extents.count > 0 ? MAX(extents.items[extents.count / 2], 2) : 2;
}

static bool is_comment(const CsvRow *row)
{
    const char *text = row->cells.items[0].text;
    return text[0] == '#' && text[1] == ' ';
}

/* The first row that is as wide as the data, unless it is a title that a comma made so. */
static size_t find_header(Arena *arena, const Csv *csv)
{
    const size_t width = usual_extent(arena, csv);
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

static const Csv *parse(Arena *arena, const Source *source, size_t most_rows)
{
    Csv *csv = split(arena, source->text, sniff_delimiter(source->text), most_rows);
    csv->header = find_header(arena, csv);
    csv->has_data = count_data_rows(csv, csv->header + 1) > 0;
    return csv;
}

const Csv *csv_rows_parse(Arena *arena, const Source *source)
{
    return parse(arena, source, SIZE_MAX);
}

/* In prose and logs, a line that reads as data is the exception. */
bool csv_rows_is_likely(const Source *source)
{
    Arena *scratch = arena_new();
    const Csv *csv = parse(scratch, source, SNIFFED_ROWS);
    const size_t first = csv->header + 1;
    const bool is_likely =
        csv->has_data && 2 * count_data_rows(csv, first) >= csv->rows.count - first;
    arena_drop(scratch);
    return is_likely;
}

const CsvCell *row_cell(const CsvRow *row, size_t column)
{
    static const CsvCell empty = {.text = ""};
    return column < row->cells.count ? &row->cells.items[column] : &empty;
}
