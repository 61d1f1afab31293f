/* CSV and TSV, through libcsv. */
#include "syntax/text_rows.h"

#include <csv.h>
#include <string.h>

typedef struct {
    Arena *arena;
    SplitText rows;
    TextRow row;
    size_t start;   /* of the cell that is being read */
    size_t end;     /* of what libcsv has been given, less the delimiter or line break */
    bool is_quoted; /* the cell that is being read */
} CsvSplitter;

Bytes text_rows_trimmed(const char *start, const char *end)
{
    if (start < end && g_ascii_isgraph(*start) && g_ascii_isgraph(end[-1])) {
        return (Bytes){start, (size_t)(end - start)};
    }
    while (start < end && g_unichar_isspace(g_utf8_get_char(start))) {
        start = g_utf8_next_char(start);
    }
    while (start < end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end)))) {
        end = g_utf8_prev_char(end);
    }
    return (Bytes){start, (size_t)(end - start)};
}

const char *text_rows_trim(Arena *arena, const char *start, const char *end)
{
    const Bytes text = text_rows_trimmed(start, end);
    return text.size > 0 ? arena_strndup(arena, text.data, text.size) : "";
}

static void on_cell(void *bytes, size_t size, void *context)
{
    CsvSplitter *splitter = context;
    const char *text = size > 0 ? text_rows_trim(splitter->arena, bytes, (char *)bytes + size) : "";
    LIST_PUSH(splitter->arena, splitter->row.cells,
              (TextCell){text, splitter->start, splitter->end, .is_quoted = splitter->is_quoted});
    splitter->row.extent = *text ? splitter->row.cells.count : splitter->row.extent;
    splitter->start = splitter->end + 1;
}

static void on_row(int terminator G_GNUC_UNUSED, void *context)
{
    CsvSplitter *splitter = context;
    const bool is_empty = splitter->row.extent == 0;
    if (!is_empty) {
        LIST_PUSH(splitter->arena, splitter->rows.list, splitter->row);
    }
    splitter->row = (TextRow){.follows_gap = is_empty};
    splitter->start = splitter->end + 1;
}

/*
 * Whether a cell's opening quote encloses the cell, rather than being its text as in `"Fast" sort`.
 * TSV is mostly written with no quoting at all, so there the quotes must be exactly right.
 */
static bool is_quoted(const char *cell, const char *stops)
{
    const bool is_tsv = *stops == '\t';
    const char *blanks = is_tsv ? " " : " \t";
    const char *opening = cell + strspn(cell, blanks);
    if (*opening != '"') {
        return false;
    }
    const char *closing = strchr(opening + 1, '"');
    while (closing && closing[1] == '"') {
        closing = strchr(closing + 2, '"');
    }
    if (!closing) {
        return !is_tsv;
    }
    const char *after = closing + 1 + strspn(closing + 1, blanks);
    const char *end = opening + strcspn(opening, stops);
    return strchr(stops, *after) || (!is_tsv && (closing > end || end[-1] == '"'));
}

/* libcsv gives no positions, so it is fed up to each place at which a cell could end. */
SplitText text_rows_delimited(Arena *arena, Bytes text, char delimiter, size_t most_rows)
{
    CsvSplitter splitter = {.arena = arena};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    /* Its buffer grows by this much at a time, which by default is quadratic in a long cell. */
    csv_set_blk_size(&parser, text.size + 1);

    const char stops[] = {delimiter, '\r', '\n', '\0'};
    for (size_t at = 0; at < text.size && splitter.rows.list.count < most_rows;
         at = splitter.end + 1) {
        if (at == splitter.start) {
            splitter.is_quoted = is_quoted(text.data + at, stops);
            csv_set_quote(&parser, splitter.is_quoted ? '"' : '\0');
        }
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
    splitter.rows.last_start = splitter.start;
    splitter.rows.is_unclosed = csv_fini(&parser, on_cell, on_row, &splitter) != 0;
    csv_free(&parser);
    return splitter.rows;
}
