#include "sanitize/markup.h"

#include "sanitize/host_name.h"
#include "sanitize/spans.h"
#include "syntax/xml.h"

static bool declares_host(const char *key, const char *text)
{
    return host_name_is_declared(key, text) && !field_is_format_word(text);
}

bool markup_survey(Arena *arena, const Markup *markup, Strings *hosts, Renames *renames,
                   Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    const bool is_sound =
        markup->syntax != SYNTAX_XML || xml_parse(scratch, markup->source, diagnostics);
    const Spans pieces = is_sound ? spans_of(scratch, markup->source, markup->syntax) : (Spans){0};
    GHashTable *seen = arena_table(scratch);
    LIST_EACH (piece, pieces) {
        if (declares_host(piece->key, piece->text) && g_hash_table_add(seen, (char *)piece->text)) {
            LIST_PUSH(arena, *hosts, arena_strdup(arena, piece->text));
        }
        if (renames && piece->field.role == ROLE_NAME) {
            renames_add(renames, piece->text, false);
        }
    }
    arena_drop(scratch);
    return is_sound;
}

/* What must follow a piece that is, or repeats, an id with a leak. NULL for any other. */
static const char *suffix_of(const Markup *markup, const Span *piece)
{
    return g_hash_table_lookup(markup->renames->suffixes, piece->text);
}

static bool must_change(const Markup *markup, const Span *piece)
{
    return (suffix_of(markup, piece) ||
            leaks_exist(markup->finder, piece->text, piece->field.setting)) &&
           !field_is_fixed(piece->field.role, piece->text);
}

static const char *rewrite(Arena *arena, const Markup *markup, const Span *piece)
{
    GString *escaped = arena_string(arena);
    g_string_append_len(escaped, piece->escaped.data, (gssize)piece->escaped.size);
    const char *suffix = suffix_of(markup, piece);
    if (suffix) {
        leaks_remove(markup->finder, &(Removal){.unescape = span_unescape(piece)}, escaped);
        g_string_append(escaped, suffix);
    }
    const Removal removal = {span_unescape(piece), piece->field.setting, markup->renames->suffixes};
    leaks_remove(markup->finder, &removal, escaped);
    /* Or a second pass would take the "deno" that is left of node="/opt/deno" for a host. */
    if (!declares_host(piece->key, piece->text) && declares_host(piece->key, escaped->str)) {
        g_string_prepend(escaped, "./");
    }
    span_mend(piece, escaped);
    return escaped->str;
}

static size_t offset_of(const Markup *markup, const char *at)
{
    return (size_t)(at - markup->source->text.data);
}

static bool is_strict(Syntax syntax)
{
    return syntax == SYNTAX_XML || syntax_is_json(syntax);
}

/* What is left of the log line "</opt/a>" must not make the file pass for broken XML. */
static void keep_plain(const Markup *markup, Edits *edits)
{
    if (is_strict(markup->syntax) || edits->list.count == 0 ||
        !is_strict(syntax_of(markup->source->name, edits_apply(edits->arena, edits).data))) {
        return;
    }
    LIST_EACH (edit, edits->list) {
        edit->text = arena_printf(edits->arena, "./%s", edit->text);
    }
}

void markup_edit(const Markup *markup, Edits *edits)
{
    const Spans pieces = spans_of(edits->arena, markup->source, markup->syntax);
    LIST_EACH (piece, pieces) {
        if (must_change(markup, piece)) {
            const size_t start = offset_of(markup, piece->escaped.data);
            const Edit edit = {start, start + piece->escaped.size,
                               rewrite(edits->arena, markup, piece)};
            LIST_PUSH(edits->arena, edits->list, edit);
        }
    }
    keep_plain(markup, edits);
}

static void report_leaks(Arena *arena, const Markup *markup, const Span *piece,
                         Diagnostics *diagnostics)
{
    const Setting setting = suffix_of(markup, piece) ? SETTING_PROSE : piece->field.setting;
    LeakCursor cursor = {span_unescape(piece), piece->escaped.data, piece->text};
    LeakSearch search = leaks_search(markup->finder, piece->text, setting);
    for (Leak leak; leaks_next(&search, &leak);) {
        if (!diagnostics_overflow(diagnostics, leak.rule)) {
            const char *at = leaks_advance(&cursor, leak.found.data);
            source_report(markup->source, offset_of(markup, at), diagnostics, leak.rule, "%s",
                          leaks_describe(arena, leaks_noun(leak.rule), leak.found));
        }
    }
}

bool markup_check(const Markup *markup, Diagnostics *diagnostics)
{
    Arena *scratch = arena_new();
    bool is_clean = true;
    const Spans pieces = spans_of(scratch, markup->source, markup->syntax);
    LIST_EACH (piece, pieces) {
        if (must_change(markup, piece)) {
            is_clean = false;
            report_leaks(scratch, markup, piece, diagnostics);
        }
    }
    arena_drop(scratch);
    return is_clean;
}
