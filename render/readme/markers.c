#include "readme/markers.h"

#include <string.h>

#define COMMENT_OPEN "<!--"
#define COMMENT_CLOSE "-->"
#define OPENING "proofsheet:"
#define CLOSING "/proofsheet"
#define BLANKS " \t"

enum {
    LEAST_FENCE = 3,
    CODE_INDENT = 4,
    LONGEST_MARKER = 300,
};

/* What decides whether a line is code. */
typedef struct {
    char fence_sign; /* 0 outside a fence */
    size_t fence_length;
    bool may_indent; /* an indented line would be code here, and not part of a paragraph */
    bool in_list;    /* where indented lines are the items' own text */
} Blocks;

typedef struct {
    Arena *arena;
    const Source *source;
    Diagnostics *diagnostics;
    Blocks blocks;
    Regions regions;
    Region open; /* its name is NULL if there is none */
} Scan;

static bool is_blank(const char *rest)
{
    rest += strspn(rest, BLANKS "\r");
    return *rest == '\n' || !*rest;
}

/* The length of a list item's bullet or number with the space after it, or 0. */
static size_t bullet_length(const char *at)
{
    const size_t digits = strspn(at, "0123456789");
    const bool has_sign = at[digits] && strchr(digits > 0 ? ".)" : "-*+", at[digits]);
    return has_sign && (at[digits + 1] == ' ' || at[digits + 1] == '\t') ? digits + 2 : 0;
}

static bool is_fenced(Blocks *blocks, const char *line)
{
    const char *at = line + strspn(line, BLANKS ">");
    if (!blocks->fence_sign) {
        at += bullet_length(at);
        at += strspn(at, BLANKS);
    }
    const size_t length = *at == '`' ? strspn(at, "`") : strspn(at, "~");
    if (blocks->fence_sign) {
        if (*at == blocks->fence_sign && length >= blocks->fence_length && is_blank(at + length)) {
            blocks->fence_sign = 0;
        }
        return true;
    }
    const char *rest = at + length;
    const size_t plain = strcspn(rest, "`\n");
    const bool is_span =
        *at == '`' && rest[plain] == '`' && !g_strstr_len(rest, (gssize)plain, COMMENT_OPEN);
    if (length >= LEAST_FENCE && !is_span) {
        blocks->fence_sign = *at;
        blocks->fence_length = length;
    }
    return blocks->fence_sign != 0;
}

/* What a region holds is about to be replaced, so it must not change how the rest is read. */
static bool is_code(Scan *scan, const char *line)
{
    Blocks *blocks = &scan->blocks;
    if (scan->open.name) {
        return is_fenced(blocks, line);
    }
    const size_t spaces = strspn(line, " ");
    const bool is_indented = spaces >= CODE_INDENT || line[spaces] == '\t';
    if (!blocks->fence_sign && is_indented && blocks->may_indent && !blocks->in_list) {
        return true;
    }
    if (!blocks->fence_sign && !is_blank(line)) {
        blocks->in_list = bullet_length(line + spaces) > 0 ||
                          (blocks->in_list && (spaces > 0 || is_indented || !blocks->may_indent));
    }
    blocks->may_indent = is_blank(line);
    return is_fenced(blocks, line);
}

static void report_unclosed(Scan *scan)
{
    if (scan->open.name) {
        source_report(scan->source, scan->open.marker, scan->diagnostics, RULE_MARKER_UNPAIRED,
                      "the marker \"%s\" is never closed; end it with <!-- " CLOSING " -->",
                      scan->open.name);
    }
}

static void take_comment(Scan *scan, const char *start, const char *end)
{
    const char *text = scan->source->text.data;
    const char *inside = start + strlen(COMMENT_OPEN);
    char *words = g_strstrip(
        arena_strndup(scan->arena, inside, (size_t)(end - inside) - strlen(COMMENT_CLOSE)));
    if (g_str_has_prefix(words, OPENING)) {
        report_unclosed(scan);
        scan->open = (Region){g_strchug(words + strlen(OPENING)), (size_t)(start - text),
                              .start = (size_t)(end - text), .is_in_list = scan->blocks.in_list};
    } else if (text_equal(words, CLOSING) && scan->open.name) {
        scan->open.end = (size_t)(start - text);
        LIST_PUSH(scan->arena, scan->regions, scan->open);
        scan->open.name = NULL;
    } else if (text_equal(words, CLOSING)) {
        source_report(scan->source, (size_t)(start - text), scan->diagnostics, RULE_MARKER_UNPAIRED,
                      "this closes nothing; expected <!-- " OPENING "NAME --> before it");
    }
}

/* Past the code span that opens at `at` or, if nothing on the line closes it, past its backticks.
 */
static const char *skip_span(const char *at, const char *end)
{
    const size_t length = strspn(at, "`");
    for (const char *next = at + length; (next = memchr(next, '`', (size_t)(end - next)));) {
        const size_t other = strspn(next, "`");
        next += other;
        if (other == length) {
            return next;
        }
    }
    return at + length;
}

static void scan_line(Scan *scan, const char *at, const char *end)
{
    while (at < end) {
        const char *close = NULL;
        if (strncmp(at, COMMENT_OPEN, strlen(COMMENT_OPEN)) == 0) {
            const char *inside = at + strlen(COMMENT_OPEN);
            close = g_strstr_len(inside, MIN(end - inside, LONGEST_MARKER), COMMENT_CLOSE);
        }
        if (close) {
            take_comment(scan, at, close + strlen(COMMENT_CLOSE));
            at = close + strlen(COMMENT_CLOSE);
        } else if (*at == '`') {
            at = skip_span(at, end);
        } else {
            at += *at == '\\' && at + 1 < end ? 2 : 1;
        }
    }
}

Regions markers_find(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Scan scan = {arena, source, diagnostics, .blocks = {.may_indent = true}};
    for (const char *line = source->text.data; *line;) {
        const char *end = line + strcspn(line, "\n");
        if (!is_code(&scan, line)) {
            scan_line(&scan, line, end);
        }
        line = end + (*end == '\n');
    }
    report_unclosed(&scan);
    return scan.regions;
}

const char *markers_line_end(const char *text, size_t offset)
{
    const char *feed = strchr(text + offset, '\n');
    feed = feed ? feed : strchr(text, '\n');
    return feed && feed > text && feed[-1] == '\r' ? "\r\n" : "\n";
}

/* What continues the quotation or the list item that the marker's line is in. */
static const char *find_indent(Arena *arena, const char *text, size_t marker)
{
    const char *line = text + marker;
    while (line > text && line[-1] != '\n') {
        line--;
    }
    const int length = (int)strspn(line, BLANKS ">");
    return arena_printf(arena, "%.*s%*s", length, line, (int)bullet_length(line + length), "");
}

const char *markers_fit(Arena *arena, const Source *source, const Region *region, Insert insert)
{
    const char *text = source->text.data;
    const bool is_inline =
        insert.is_html && !memchr(text + region->start, '\n', region->end - region->start);
    const char *line_end = is_inline ? "" : markers_line_end(text, region->marker);
    const char *indent = is_inline ? "" : find_indent(arena, text, region->marker);
    /* Outside a list, indenting would turn a table into code. */
    indent = !insert.is_html && !region->is_in_list && is_blank(indent) ? "" : indent;
    const char *blank_indent = g_strchomp(arena_strdup(arena, indent));

    GString *out = g_string_append(arena_string(arena), line_end);
    const char *line = insert.is_html ? insert.text : arena_printf(arena, "\n%s\n", insert.text);
    for (size_t length; *line; line += length + 1) {
        line += is_inline ? strspn(line, " ") : 0;
        length = strcspn(line, "\n");
        g_string_append(out, length > 0 ? indent : blank_indent);
        g_string_append(g_string_append_len(out, line, (gssize)length), line_end);
    }
    return g_string_append(out, indent)->str;
}

const char *markers_pair(Arena *arena, const char *name, const char *line_end)
{
    return arena_printf(arena, "<!-- " OPENING "%s -->%s<!-- " CLOSING " -->%s", name, line_end,
                        line_end);
}
