#include "sanitize/spans.h"

#include "formats/csv_rows.h"
#include "sanitize/host_name.h"
#include "sanitize/prose.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Spans pieces;
} Cutter;

static const char blanks[] = " \t\r\n";
static const FieldClass prose_field = {ROLE_TEXT, SETTING_PROSE};
static const FieldClass name_field = {ROLE_NAME, SETTING_PROSE};

static bool starts(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static gunichar unescape_xml(const char **at)
{
    static const struct {
        const char *entity;
        char character;
    } entities[] = {
        {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}};
    for (size_t i = 0; **at == '&' && i < G_N_ELEMENTS(entities); i++) {
        if (starts(*at, entities[i].entity)) {
            *at += strlen(entities[i].entity);
            return (gunichar)entities[i].character;
        }
    }
    if (!starts(*at, "&#")) {
        return leaks_unescape_plain(at);
    }
    const bool is_hex = (*at)[2] == 'x';
    char *end = NULL;
    const gunichar character = (gunichar)g_ascii_strtoull(*at + 2 + is_hex, &end, is_hex ? 16 : 10);
    if (*end != ';' || character == 0 || !g_unichar_validate(character)) {
        return leaks_unescape_plain(at);
    }
    *at = end + 1;
    return character;
}

static gunichar unescape_quoted_cell(const char **at)
{
    *at += starts(*at, "\"\"");
    return leaks_unescape_plain(at);
}

Unescape span_unescape(const Span *piece)
{
    if (piece->wrapping == WRAPPING_XML || piece->wrapping == WRAPPING_DECLARATION) {
        return unescape_xml;
    }
    return piece->wrapping == WRAPPING_QUOTED_CELL ? unescape_quoted_cell : leaks_unescape_plain;
}

/* Unlike g_string_replace, it does not move all the rest for each one. */
static void replace_all(GString *text, const char *old, const char *new)
{
    g_auto(GStrv) parts = g_strsplit(text->str, old, 0);
    g_autofree char *joined = g_strjoinv(new, parts);
    g_string_assign(text, joined);
}

void span_mend(const Span *piece, GString *escaped)
{
    if (piece->wrapping == WRAPPING_XML || piece->wrapping == WRAPPING_CDATA) {
        const bool had_it = g_strstr_len(piece->escaped.data, (gssize)piece->escaped.size, "]]>");
        replace_all(escaped, "]]>", had_it ? "]]>" : "]] >");
    } else if (piece->wrapping == WRAPPING_COMMENT) {
        replace_all(escaped, "--", "- - ");
        g_string_append(escaped, g_str_has_suffix(escaped->str, "-") ? " " : "");
    } else if (piece->wrapping == WRAPPING_INSTRUCTION) {
        replace_all(escaped, "?>", "? >");
    } else if (piece->wrapping == WRAPPING_DECLARATION) {
        g_strdelimit(escaped->str, "~", '_'); /* a public identifier cannot hold one */
    } else if (piece->wrapping == WRAPPING_BARE_CELL && escaped->str[0] == '"') {
        g_string_prepend(escaped, "./");
    }
}

/* Without the blanks at its ends. Returns what it says. */
static const char *cut(Cutter *cutter, const char *start, const char *end, Span piece)
{
    while (start < end && prose_is_any(*start, blanks)) {
        start++;
    }
    while (start < end && prose_is_any(end[-1], blanks)) {
        end--;
    }
    if (start == end) {
        return "";
    }
    piece.escaped = prose_span(start, end);
    piece.key = piece.key ? piece.key : "";
    /* No escape is shorter than its character, so the copy is decoded where it stands. */
    char *text = arena_strndup(cutter->arena, start, piece.escaped.size);
    char *out = text;
    const Unescape unescape = span_unescape(&piece);
    for (const char *at = text; *at;) {
        out += g_unichar_to_utf8(unescape(&at), out);
    }
    *out = '\0';
    piece.text = text;
    LIST_PUSH(cutter->arena, cutter->pieces, piece);
    return text;
}

/* "HOSTNAME" for "env.HOSTNAME", and "hostname" for "host.name". */
static const char *property_key(const char *name)
{
    const char *dot = strrchr(name, '.');
    return g_str_has_suffix(name, "host.name") ? "hostname" : dot ? dot + 1 : name;
}

/* The value of <property name="hostname" value="zeus"/> goes by the name. */
static void key_by_property(Cutter *cutter, size_t first, const char *property)
{
    for (size_t i = first; i < cutter->pieces.count; i++) {
        Span *piece = &cutter->pieces.items[i];
        if (text_equal(piece->key, "value")) {
            piece->key = property;
            piece->field = field_of_key(property);
        }
    }
}

/* Cuts out a tag's quoted values, and sets `key` for the text that follows. Returns its end. */
static const char *cut_tag(Cutter *cutter, const char *tag, const char **key)
{
    Arena *arena = cutter->arena;
    const size_t first = cutter->pieces.count;
    const char *at = tag + strcspn(tag, " \t\r\n>[");
    const char *element = arena_strndup(arena, tag + 1, (size_t)(at - tag - 1));
    const Wrapping wrapping = *element == '!' ? WRAPPING_DECLARATION : WRAPPING_XML;
    const char *name = "";
    for (const char *quote; prose_is_any(*(quote = at + strcspn(at, "\"'>[")), "\"'");) {
        at += strspn(at, blanks);
        const char *attribute = arena_strndup(arena, at, strcspn(at, "= \t\r\n\"'"));
        const char *close = quote + 1 + strcspn(quote + 1, *quote == '"' ? "\"" : "'");
        if (!text_equal(element, "?xml") && !starts(attribute, "xmlns") &&
            !text_equal(attribute, "time")) {
            const Span piece = {.key = attribute, field_of_key(attribute), wrapping};
            const char *value = cut(cutter, quote + 1, close, piece);
            name = text_equal(attribute, "name") ? value : name;
        }
        at = close + (*close != '\0');
    }
    at += strcspn(at, ">[");
    *key = text_equal(element, "property") ? property_key(name) : element;
    key_by_property(cutter, first, *key);
    *key = at[-1] == '/' ? "" : *key;
    return at + (*at != '\0');
}

/* Cuts out what is between `start` and `closer`. Returns the end of that. */
static const char *cut_until(Cutter *cutter, const char *start, const char *closer, Span piece)
{
    const char *end = start;
    while (*end && !starts(end, closer)) {
        end++;
    }
    cut(cutter, start, end, piece);
    return *end ? end + strlen(closer) : end;
}

static void cut_xml(Cutter *cutter, const char *at)
{
    const char *key = "";
    while (*at) {
        if (starts(at, "<!--")) {
            at =
                cut_until(cutter, at + strlen("<!--"), "-->", (Span){.wrapping = WRAPPING_COMMENT});
        } else if (starts(at, "<![CDATA[")) {
            at = cut_until(cutter, at + strlen("<![CDATA["), "]]>",
                           (Span){.key = key, .wrapping = WRAPPING_CDATA});
        } else if (starts(at, "<?") && !starts(at, "<?xml ")) {
            at = cut_until(cutter, at + strcspn(at + 2, " \t\r\n?") + 2, "?>",
                           (Span){.wrapping = WRAPPING_INSTRUCTION});
        } else if (*at == '<') {
            at = cut_tag(cutter, at, &key);
        } else {
            const char *end = at + strcspn(at, "<");
            cut(cutter, at, end, (Span){.key = key, .wrapping = WRAPPING_XML});
            at = end;
        }
    }
}

/* Any text in a table may be what a row or a column goes by. */
static void cut_cell(Cutter *cutter, const char *text, const CsvCell *cell, const char *heading)
{
    const char *start = text + cell->start;
    const char *end = text + cell->end;
    Span piece = {.key = heading, {ROLE_NAME, field_of_key(heading).setting}, WRAPPING_BARE_CELL};
    while (start < end && prose_is_any(*start, blanks)) {
        start++;
    }
    if (start < end && *start == '"') {
        piece.wrapping = WRAPPING_QUOTED_CELL;
        start++;
        while (end > start && *--end != '"') {
        }
    }
    cut(cutter, start, end, piece);
}

static void cut_sheet(Cutter *cutter, const char *text, const Csv *sheet)
{
    const CsvRow *header = &sheet->rows.items[sheet->header];
    LIST_EACH (row, sheet->rows) {
        for (size_t i = 0; i < row->extent; i++) {
            if (row->cells.items[i].kind == CELL_TEXT) {
                cut_cell(cutter, text, &row->cells.items[i],
                         row > header ? row_cell(header, i)->text : "");
            }
        }
    }
}

/* Outside a module, Go names a package "_" and then its folder. Returns the next, or `end`. */
static const char *find_package(const char *start, const char *end)
{
    for (const char *at = start; at + 1 < end; at++) {
        if (starts(at, "_/") && (at == start || g_ascii_isspace(at[-1]))) {
            return at;
        }
    }
    return end;
}

static void cut_words(Cutter *cutter, const char *start, const char *end, Span piece)
{
    const char *package = find_package(start, end);
    cut(cutter, start, package, piece);
    piece.field.setting = SETTING_PATH;
    while (package < end) {
        const char *folder = package + 1;
        package = find_package(folder, end);
        const char *tab = memchr(folder, '\t', (size_t)(package - folder));
        cut(cutter, folder, tab ? tab : package, piece);
        cut(cutter, tab ? tab : package, package, (Span){0});
    }
}

/* Cuts out a benchmark's name, short of its "-8". Returns the end of the word. */
static const char *cut_benchmark(Cutter *cutter, const char *name)
{
    const char *end = name + strcspn(name, blanks);
    const char *digits = end;
    while (g_ascii_isdigit(digits[-1])) {
        digits--;
    }
    const char *stem_end = digits < end && digits[-1] == '-' ? digits - 1 : end;
    /* Level by level, to lay bare the path in Read//home/sam/a.bin. */
    for (const char *level = name; level < stem_end;) {
        const char *slash = *level == '/' ? NULL : memchr(level, '/', (size_t)(stem_end - level));
        cut(cutter, level, slash ? slash : stem_end, (Span){.field = name_field});
        level = slash ? slash + 1 : stem_end;
    }
    return end;
}

static void cut_line(Cutter *cutter, const char *line, const char *end)
{
    const char *word = line + strspn(line, " \t");
    word += starts(word, "--- FAIL: ") || starts(word, "--- SKIP: ") ? strlen("--- FAIL: ") : 0;
    const size_t key_length = strspn(line, G_CSET_a_2_z "_-");
    if (starts(word, "Benchmark")) {
        cut_words(cutter, cut_benchmark(cutter, word), end, (Span){.field = prose_field});
    } else if (key_length > 0 && starts(line + key_length, ": ")) {
        const char *key = arena_strndup(cutter->arena, line, key_length);
        if (!prose_is_listed(prose_whole(key), "goos goarch cpu pkg")) {
            cut(cutter, line, line + key_length, (Span){.field = name_field});
        }
        cut_words(cutter, line + key_length + 1, end, (Span){.key = key, name_field});
    } else {
        cut_words(cutter, word, end, (Span){.field = prose_field});
    }
}

/* Then it is a table even if it holds only words. */
static bool has_host_column(const Csv *sheet)
{
    for (size_t i = 0; sheet->rows.count > 1 && i < sheet->rows.items[sheet->header].extent; i++) {
        if (host_name_is_key(row_cell(&sheet->rows.items[sheet->header], i)->text)) {
            return true;
        }
    }
    return false;
}

Spans spans_of(Arena *arena, const Source *source, Syntax syntax)
{
    Cutter cutter = {.arena = arena};
    const char *text = source->text.data;
    const Csv *sheet = syntax == SYNTAX_TABLE ? csv_rows_parse(arena, source) : NULL;
    if (syntax == SYNTAX_XML) {
        cut_xml(&cutter, text);
    } else if (sheet && (sheet->has_data || has_host_column(sheet)) && !sheet->is_unclosed) {
        cut_sheet(&cutter, text, sheet);
    } else {
        for (const char *line = text; *line; line = syntax_next_line(line)) {
            cut_line(&cutter, line, line + strcspn(line, "\r\n"));
        }
    }
    return cutter.pieces;
}
