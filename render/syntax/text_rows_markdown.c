/* GitHub's Markdown tables. cmark knows no tables, so it reads only the markup within a cell. */
#include "syntax/syntax.h"
#include "syntax/text_rows.h"

#include <cmark.h>
#include <string.h>

static const char *const style_tags[] = {"a",    "b",      "code", "em",  "i", "img", "ins",
                                         "span", "strong", "sub",  "sup", "u", NULL};

static const char *line_end(const char *line)
{
    return line + strcspn(line, "\r\n");
}

static bool has_bar(const char *line)
{
    return line[strcspn(line, "|\r\n")] == '|';
}

static bool is_delimiter_row(const char *line)
{
    return line + strspn(line, "|:- \t") == line_end(line) && has_bar(line) &&
           line[strcspn(line, "-\r\n")] == '-';
}

static bool opens_table(const char *line)
{
    return has_bar(line) && is_delimiter_row(syntax_next_line(line));
}

/* What will close the code or comment that is open after this line, or NULL. */
static const char *track_hidden(const char *line, const char *closer)
{
    const gssize length = line_end(line) - line;
    const char *start = line + strspn(line, " \t");
    if (!closer && !text_has_prefix(start, "<!--")) {
        return text_has_prefix(start, "```") ? "```" : text_has_prefix(start, "~~~") ? "~~~" : NULL;
    }
    closer = closer ? closer : "-->";
    return g_strstr_len(line, length, closer) ? NULL : closer;
}

bool text_has_markdown_table(const char *text)
{
    const char *closer = NULL;
    for (const char *line = text; *line; line = syntax_next_line(line)) {
        closer = track_hidden(line, closer);
        if (!closer && opens_table(line)) {
            return true;
        }
    }
    return false;
}

/* "<b>" is style, but the "<int>" of "vector<int>" is text. A footnote's mark is neither. */
static void append_tag(GString *plain, const char *tag, bool *is_footnote)
{
    const char *start = tag + strspn(tag, "</");
    g_autofree char *name = g_ascii_strdown(start, (gssize)strcspn(start, " />"));
    if (text_equal(name, "sup")) {
        /* After a digit it could be a power, which must not be read as its base. */
        *is_footnote = tag[1] != '/' && !g_str_has_suffix(plain->str, "10");
        g_string_append(plain, tag[1] != '/' && !*is_footnote ? "^" : "");
    } else if (!g_strv_contains(style_tags, name)) {
        g_string_append(plain, text_equal(name, "br") ? " " : tag);
    }
}

static Bytes without_markup(Arena *arena, Bytes text)
{
    /* The bar keeps "- a" or "# 1" from being a list or a heading. */
    g_autofree char *paragraph = g_strdup_printf("| %.*s", (int)text.size, text.data);
    cmark_node *root = cmark_parse_document(paragraph, strlen(paragraph), CMARK_OPT_DEFAULT);
    cmark_iter *iterator = cmark_iter_new(root);
    g_autoptr(GString) plain = g_string_new(NULL);
    bool is_footnote = false;
    while (cmark_iter_next(iterator) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(iterator);
        const char *literal = cmark_node_get_literal(node);
        if (cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE) {
            append_tag(plain, literal, &is_footnote);
        } else if (literal && !is_footnote) {
            g_string_append(plain, literal);
        }
    }
    cmark_iter_free(iterator);
    cmark_node_free(root);
    text_replace(plain, "\\|", "|");
    const char *copy = arena_strdup(arena, plain->str + 1);
    return text_rows_trimmed(copy, strchr(copy, 0));
}

/* An underscore within a word is none. */
static bool has_markup(Bytes text)
{
    for (size_t i = 0; i < text.size; i++) {
        const char byte = text.data[i];
        const bool is_in_word = i > 0 && i + 1 < text.size && g_ascii_isalnum(text.data[i - 1]) &&
                                g_ascii_isalnum(text.data[i + 1]);
        if (!g_ascii_isalnum(byte) &&
            (byte == '_' ? !is_in_word : strchr("*`[<&\\", byte) != NULL)) {
            return true;
        }
    }
    return false;
}

static void add_cell(Arena *arena, TextRow *row, Bytes text, const char *start, const char *end)
{
    TextCell cell = {text_rows_trimmed(start, end), (size_t)(start - text.data),
                     .end = (size_t)(end - text.data)};
    cell.has_markup = row->table > 0 && has_markup(cell.text);
    row->extent = cell.text.size > 0 ? row->cells.count + 1 : row->extent;
    cell.text = cell.has_markup ? without_markup(arena, cell.text) : cell.text;
    LIST_PUSH(arena, row->cells, cell);
}

static void add_cells(Arena *arena, TextRow *row, Bytes text, const char *line)
{
    const char *end = line_end(line);
    const char *start = line + strspn(line, " \t");
    start += *start == '|';
    for (const char *at = start; at <= end; at++) {
        if (at == end || (*at == '|' && at[-1] != '\\')) {
            add_cell(arena, row, text, start, at);
            start = at + 1;
        }
    }
}

TextRows text_rows_markdown(Arena *arena, Bytes text)
{
    TextRows rows = {0};
    const char *closer = NULL;
    size_t tables = 0;
    bool is_in_table = false;
    for (const char *line = text.data; *line; line = syntax_next_line(line)) {
        closer = track_hidden(line, closer);
        const bool is_header = !closer && opens_table(line);
        is_in_table = is_header || (is_in_table && !closer && has_bar(line));
        tables += is_header;
        TextRow row = {.table = is_in_table ? tables : 0};
        if (!is_in_table) {
            add_cell(arena, &row, text, line, line_end(line));
        } else if (!is_delimiter_row(line)) {
            add_cells(arena, &row, text, line);
        }
        if (row.extent > 0) {
            LIST_PUSH(arena, rows, row);
        }
    }
    return rows;
}
