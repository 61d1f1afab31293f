/* A table in GitHub's Markdown, with its caption, cut down to what a job summary may hold. */
#include "base/number.h"
#include "output/markdown.h"
#include "output/table_formats.h"

enum {
    LONGEST_CELL = 1000,
    LONGEST_PARAGRAPH = 2000,
    MOST_PARAGRAPHS = 40, /* of each kind */
    MOST_COLUMNS_WHEN_CUT = 40,
    LEADING_COLUMNS = 2, /* which name the row, and are never cut */
};

/* The part of a table that is written. */
typedef struct {
    Arena *arena;
    const Table *table;
    LIST(size_t) columns;
} MarkdownTable;

static const char *escaped(const MarkdownTable *view, const char *text)
{
    return markdown_inline(view->arena, text_excerpt(view->arena, text, LONGEST_CELL));
}

static void append_head(const MarkdownTable *view, GString *out)
{
    static const char *const rules[] = {
        [TABLE_LEFT] = "| :-- ", [TABLE_CENTRE] = "| :-: ", [TABLE_RIGHT] = "| --: "};
    const Table *table = view->table;
    const char *title = escaped(view, table->caption.title);
    const char *subtitle = strings_join(view->arena, &table->caption.subtitle, CAPTION_SEPARATOR);
    const char *parts[] = {
        *title ? arena_printf(view->arena, "**%s**", title) : NULL,
        markdown_paragraph(view->arena, text_excerpt(view->arena, subtitle, LONGEST_PARAGRAPH)),
    };
    const char *line = strings_join(view->arena, &(Strings){parts, .count = G_N_ELEMENTS(parts)},
                                    CAPTION_SEPARATOR);
    g_string_append_printf(out, "%s%s", line, *line ? "\n\n" : "");
    LIST_EACH (column, view->columns) {
        g_string_append_printf(out, "| %s ", escaped(view, table->columns.items[*column].heading));
    }
    g_string_append(out, "|\n");
    LIST_EACH (column, view->columns) {
        g_string_append(out, rules[table->columns.items[*column].alignment]);
    }
    g_string_append(out, "|\n");
}

static void append_row(const MarkdownTable *view, GString *out, const TableRow *row)
{
    LIST_EACH (column, view->columns) {
        const TableCell *cell = &row->cells.items[*column];
        const char *text = cell->text ? escaped(view, cell->text) : "";
        const bool is_bold = *text && (row->is_total || cell->is_alarming);
        g_string_append_printf(out, is_bold ? "| **%s** " : "| %s ", text);
    }
    g_string_append(out, "|\n");
}

static void append_paragraphs(const MarkdownTable *view, GString *out, const char *prefix,
                              const Strings *texts)
{
    for (size_t i = 0; i < texts->count && i <= MOST_PARAGRAPHS; i++) {
        const char *text = i < MOST_PARAGRAPHS
                               ? text_excerpt(view->arena, texts->items[i], LONGEST_PARAGRAPH)
                               : wording_count(view->table->wording, "list.more", texts->count - i);
        g_string_append_printf(out, "\n%s%s\n", prefix, markdown_paragraph(view->arena, text));
    }
}

static void append_foot(const MarkdownTable *view, GString *out)
{
    append_paragraphs(view, out, "> ", &view->table->caption.notices);
    append_paragraphs(view, out, "", &view->table->caption.notes);
}

/* False as soon as it is too long. */
static bool append_whole(const MarkdownTable *view, GString *out)
{
    append_head(view, out);
    LIST_EACH (row, view->table->rows) {
        if (out->len > TABLE_MOST_MARKDOWN) {
            return false;
        }
        append_row(view, out, row);
    }
    append_foot(view, out);
    return out->len <= TABLE_MOST_MARKDOWN;
}

static bool holds_failure(const Table *table, size_t column)
{
    LIST_EACH (row, table->rows) {
        if (row->cells.items[column].is_alarming) {
            return true;
        }
    }
    return false;
}

/* Keeps the columns with failures, and as many of the first as there is room for beside them. */
static void cut_columns(MarkdownTable *view)
{
    const Table *table = view->table;
    size_t failing = 0;
    for (size_t column = LEADING_COLUMNS; column < table->columns.count; column++) {
        failing += holds_failure(table, column);
    }
    LIST_CLEAR(view->columns);
    for (size_t column = 0; column < table->columns.count; column++) {
        const bool fails = column >= LEADING_COLUMNS && holds_failure(table, column);
        failing -= fails;
        const size_t promised = view->columns.count + (fails ? 0 : failing);
        if (column < LEADING_COLUMNS || promised < MOST_COLUMNS_WHEN_CUT) {
            LIST_PUSH(view->arena, view->columns, column);
        }
    }
}

static void append_omissions(const MarkdownTable *view, GString *out, const char *key, size_t count,
                             size_t all)
{
    if (count > 0) {
        const char *notice =
            PHRASE(view->table->wording, key, {"count", number_count(view->arena, count)},
                   {"all", number_count(view->arena, all)});
        append_paragraphs(view, out, "> ", &(Strings){&notice, .count = 1});
    }
}

static void append_cut_foot(const MarkdownTable *view, GString *out, size_t quiet, size_t news)
{
    const Table *table = view->table;
    size_t rows = 0;
    LIST_EACH (row, table->rows) {
        rows += !row->is_total;
    }
    append_omissions(view, out, "table.cut.quiet", quiet, rows);
    append_omissions(view, out, "table.cut.news", news, rows);
    append_omissions(view, out, "table.cut.columns", table->columns.count - view->columns.count,
                     table->columns.count);
    append_foot(view, out);
}

/* Only the rows that changed or failed or, if there are none, the first. */
static void append_cut(MarkdownTable *view, GString *out)
{
    const Table *table = view->table;
    cut_columns(view);
    GString *longest_foot = arena_string(view->arena);
    append_cut_foot(view, longest_foot, table->rows.count, table->rows.count);
    bool has_news = false;
    LIST_EACH (row, table->rows) {
        has_news |= row->is_news && !row->is_total;
    }

    append_head(view, out);
    size_t left_out[2] = {0}; /* by is_news */
    bool is_full = false;
    LIST_EACH (row, table->rows) {
        const size_t before = out->len;
        if (!is_full && (row->is_news || !has_news)) {
            append_row(view, out, row);
            is_full = out->len + longest_foot->len > TABLE_MOST_MARKDOWN;
        }
        g_string_truncate(out, is_full ? before : out->len);
        left_out[row->is_news] += out->len == before && !row->is_total;
    }
    append_cut_foot(view, out, left_out[false], left_out[true]);
}

void table_append_markdown(Arena *arena, GString *out, const Table *table)
{
    MarkdownTable view = {arena, .table = table};
    for (size_t column = 0; column < table->columns.count; column++) {
        LIST_PUSH(arena, view.columns, column);
    }
    if (!append_whole(&view, out)) {
        append_cut(&view, g_string_truncate(out, 0));
    }
}
