#include "output/markdown.h"

#include <string.h>

/* No code span holds these: in a table, parsers disagree on what they mean there. */
static const char word_breaks[] = " |`\\";

/* :smile: */
static bool starts_emoji(const char *at)
{
    const size_t letters = strspn(at + 1, G_CSET_a_2_z G_CSET_DIGITS "_+-");
    return letters > 0 && at[1 + letters] == ':';
}

/*
 * GitHub finds links, mentions, issues, emoji and formulas after it has parsed the Markdown, so
 * no escape stops it. It does leave code alone.
 */
static bool starts_magic(const char *at)
{
    switch (g_ascii_tolower(*at)) {
    case '@':
        return true;
    case '$':
        /* A price cannot close a formula, and whatever could is in code. */
        return !g_ascii_isdigit(at[1]);
    case '#':
        return g_ascii_isdigit(at[1]);
    case ':':
        return g_str_has_prefix(at, "://") || starts_emoji(at);
    case 'g':
        return g_ascii_strncasecmp(at, "gh-", strlen("gh-")) == 0 &&
               g_ascii_isdigit(at[strlen("gh-")]);
    case 'w':
        return g_ascii_strncasecmp(at, "www.", strlen("www.")) == 0;
    default:
        return false;
    }
}

static bool holds_magic(const char *word, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (starts_magic(word + i)) {
            return true;
        }
    }
    return false;
}

static void append_escaped(GString *out, const char *text, size_t length)
{
    static const char *const entities[UCHAR_MAX + 1] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['`'] = "&#96;", ['\\'] = "&#92;"};
    for (const char *at = text; at < text + length; at++) {
        const char *entity = entities[(unsigned char)*at];
        const bool is_inert =
            *at == '_' && at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (entity) {
            g_string_append(out, entity);
            continue;
        }
        if (strchr("*_[]|~#", *at) && !is_inert) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *at);
    }
}

const char *markdown_inline(Arena *arena, const char *text)
{
    if (!text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS)]) {
        return text;
    }
    GString *out = g_string_new(NULL);
    for (const char *at = text_printable(arena, text); *at;) {
        const size_t word = strcspn(at, word_breaks);
        const size_t length = MAX(word, 1);
        if (holds_magic(at, word)) {
            g_string_append_printf(out, "`%.*s`", (int)word, at);
        } else {
            append_escaped(out, at, length);
        }
        at += length;
    }
    return g_strstrip(arena_take(arena, g_string_free(out, FALSE)));
}

const char *markdown_paragraph(Arena *arena, const char *text)
{
    const char *line = markdown_inline(arena, text);
    const size_t digits = strspn(line, G_CSET_DIGITS);
    if (!line[digits] || !strchr(digits > 0 ? ".)" : "-+=:", line[digits])) {
        return line;
    }
    return arena_printf(arena, "%.*s\\%s", (int)digits, line, line + digits);
}

const char *markdown_or_html(Arena *arena, const char *text)
{
    GString *out = arena_string(arena);
    for (const char *at = text_printable(arena, text); *at; at++) {
        const bool is_markup = strchr("&<>`\\*_[]|~#", *at) || starts_magic(at);
        g_string_append_printf(out, is_markup ? "&#%d;" : "%c", *at);
    }
    return out->str;
}

const char *markdown_code_block(Arena *arena, const char *text, const char *indent)
{
    GString *fence = g_string_append(arena_string(arena), "```");
    while (strstr(text, fence->str)) {
        g_string_append_c(fence, '`');
    }
    GString *out = arena_string(arena);
    g_string_printf(out, "%s%stext\n", indent, fence->str);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *safe = text_for_log(arena, g_strchomp(*line));
        g_string_append_printf(out, "%s%s\n", *safe ? indent : "", safe);
    }
    g_string_append_printf(out, "%s%s\n", indent, fence->str);
    return out->str;
}
