/* Three passes over the spans of a source: to learn what it declares, to edit it, to check it. */
#include "sanitize/sanitize.h"

#include "formats/format.h"
#include "sanitize/edits.h"
#include "sanitize/host_name.h"
#include "sanitize/renames.h"

#include <string.h>

enum {
    LONGEST_QUOTE = 120
};

struct Sanitizer {
    Arena *arena;
    Names hosts;
    const LeakFinder *finder;
    Renames *renames;
};

typedef struct {
    const Sanitizer *sanitizer;
    const Source *source;
    Edits edits;
    Diagnostics *diagnostics;
    bool is_clean;
} SanitizePass;

static void collect_host(const Span *span, void *context)
{
    Sanitizer *sanitizer = context;
    if (host_name_is_declared(span->key, span->text) &&
        !names_find(&sanitizer->hosts, span->text, NULL)) {
        names_add(&sanitizer->hosts, arena_strdup(sanitizer->arena, span->text));
    }
}

static void collect_late_host(const Span *span, void *context)
{
    if (!host_name_is_placeholder(span->text)) {
        collect_host(span, context);
    }
}

static void collect(const Span *span, void *context)
{
    const Sanitizer *sanitizer = context;
    collect_host(span, context);
    if (span->field.role == FIELD_NAME || span->field.role == FIELD_CONFIGURATION) {
        renames_add(sanitizer->renames, span->text, span->field.role == FIELD_CONFIGURATION);
    }
}

/* Without its paths, a ragged table may fall into other columns, and then declare other hosts. */
static void collect_late_hosts(Sanitizer *sanitizer, const Source *table)
{
    const Bytes clean = sanitize_source(sanitizer, table);
    Diagnostics *ignored = diagnostics_new(sanitizer->arena);
    const Source *copy = bytes_equal(clean, table->raw)
                             ? NULL
                             : source_decode(sanitizer->arena, table->name, clean, ignored);
    if (copy) {
        spans_visit(copy, collect_late_host, sanitizer, ignored);
    }
}

static void prepare(Sanitizer *sanitizer, const SanitizeOptions *options)
{
    sanitizer->finder = leaks_finder_new(sanitizer->arena, &options->roots, &sanitizer->hosts.list,
                                         &options->redactions);
    renames_assign(sanitizer->renames, sanitizer->finder);
}

const Sanitizer *sanitizer_new(Arena *arena, const SanitizeOptions *options, const Sources *sources,
                               Diagnostics *diagnostics)
{
    Sanitizer *sanitizer = ARENA_NEW(arena, Sanitizer);
    *sanitizer = (Sanitizer){arena, names_new(arena), .renames = renames_new(arena)};
    LIST_EACH (host, options->hosts) {
        names_add(&sanitizer->hosts, *host);
    }
    const size_t errors = diagnostics_errors(diagnostics);
    LIST_EACH (source, *sources) {
        spans_visit(*source, collect, sanitizer, diagnostics);
    }
    if (diagnostics_errors(diagnostics) > errors) {
        return NULL;
    }
    prepare(sanitizer, options);

    const size_t hosts = sanitizer->hosts.list.count;
    LIST_EACH (source, *sources) {
        if (formats_syntax(*source) == SYNTAX_TABLE) {
            collect_late_hosts(sanitizer, *source);
        }
    }
    if (sanitizer->hosts.list.count > hosts) {
        prepare(sanitizer, options);
    }
    return sanitizer;
}

static bool is_file_name(const Span *span)
{
    return span->field.role == FIELD_ARTIFACT_PATH ||
           (span->field.role == FIELD_FILE_NAME && span->json);
}

/* What must follow a span that is, or repeats, a key or id with a leak. NULL for any other. */
static const char *suffix_of(const Sanitizer *sanitizer, const Span *span)
{
    return is_file_name(span) ? NULL
                              : g_hash_table_lookup(sanitizer->renames->suffixes, span->text);
}

/* What a ratios_to_ key becomes. NULL for any other span. */
static const char *ratio_key_of(const Sanitizer *sanitizer, const Span *span)
{
    return span->json && span->field.role != FIELD_ARTIFACT_PATH
               ? g_hash_table_lookup(sanitizer->renames->ratio_keys, span->text)
               : NULL;
}

static bool must_change(const Sanitizer *sanitizer, const Span *span)
{
    const char *ratio_key = ratio_key_of(sanitizer, span);
    if (ratio_key || span->field.role == FIELD_ARTIFACT_PATH) {
        return !text_equal(ratio_key, span->text);
    }
    return (suffix_of(sanitizer, span) ||
            leaks_exist(sanitizer->finder, span->text, span->field.hint)) &&
           !field_is_fixed(span->field.role, span->text);
}

/* A schema may ask for a URI, and "file:x.pdf" still is one. */
static void restore_scheme(const char *original, GString *escaped)
{
    const char *scheme = g_uri_peek_scheme(original);
    if (scheme && strlen(scheme) > strlen("C") && !g_uri_peek_scheme(escaped->str)) {
        g_string_prepend(escaped, text_equal(scheme, "file") ? "file:" : LEAKS_PLACEHOLDER ":");
    }
}

static const char *rewrite(Arena *arena, const Sanitizer *sanitizer, const Span *span)
{
    GString *escaped =
        g_string_append_len(arena_string(arena), span->escaped.data, (gssize)span->escaped.size);
    const char *suffix = suffix_of(sanitizer, span);
    if (suffix) {
        leaks_remove(sanitizer->finder, &(Removal){.escaping = span->escaping}, escaped);
        g_string_append(escaped, suffix);
    }
    const Removal removal = {span->escaping, span->field.hint,
                             is_file_name(span) ? NULL : sanitizer->renames->suffixes};
    leaks_remove(sanitizer->finder, &removal, escaped);

    const char *text = escaping_decode(span->escaping, bytes_of(escaped), arena_string(arena));
    if (span->field.role == FIELD_URL && span->json) {
        restore_scheme(span->text, escaped);
    } else if (host_name_is_declared(span->key, text) &&
               !host_name_is_declared(span->key, span->text)) {
        /* Or a second pass would take the "deno" that is left of node="/opt/deno" for a host. */
        g_string_prepend(escaped, "./");
    }
    escaping_mend(span->escaping, span->escaped, escaped);
    return escaped->str;
}

static void edit(const Span *span, void *context)
{
    SanitizePass *pass = context;
    if (!must_change(pass->sanitizer, span)) {
        return;
    }
    const char *ratio_key = ratio_key_of(pass->sanitizer, span);
    const char *escaped = ratio_key ? escaping_for_json(pass->edits.arena, ratio_key)
                                    : rewrite(pass->edits.arena, pass->sanitizer, span);
    if (span->field.role == FIELD_ARTIFACT_PATH) {
        edits_drop_path(&pass->edits, span, *escaped ? escaped : "unnamed");
    } else {
        edits_replace(&pass->edits, span->escaped, escaped);
    }
}

static bool is_strict(Syntax syntax)
{
    return syntax == SYNTAX_XML || syntax_is_json(syntax);
}

/* What is left of the log line "</opt/a>" must not make the file pass for broken XML. */
static void keep_plain(const Source *source, Edits *edits)
{
    if (!is_strict(formats_syntax(source)) &&
        is_strict(syntax_of(source->name, edits_apply(edits->arena, edits).data))) {
        LIST_EACH (each, edits->list) {
            each->text = arena_printf(edits->arena, "./%s", each->text);
        }
    }
}

Bytes sanitize_source(const Sanitizer *sanitizer, const Source *source)
{
    Arena *scratch = arena_new();
    SanitizePass pass = {sanitizer, source, .edits = {scratch, .text = source->text}};
    spans_visit(source, edit, &pass, NULL);
    Bytes result = source->raw;
    if (pass.edits.list.count > 0) {
        keep_plain(source, &pass.edits);
        result =
            source_encode(sanitizer->arena, source, edits_apply(sanitizer->arena, &pass.edits));
    }
    arena_drop(scratch);
    return result;
}

static void report(const SanitizePass *pass, const Span *span, EscapeCursor *cursor,
                   const Leak *leak)
{
    if (diagnostics_overflow(pass->diagnostics, leak->rule)) {
        return;
    }
    Arena *scratch = arena_new();
    const char *at = escaping_advance(cursor, leak->found.data);
    const char *quote = arena_strndup(scratch, leak->found.data, leak->found.size);
    const Diagnostic diagnostic = {
        .rule = leak->rule,
        .file = pass->source->name,
        .position = source_position(scratch, pass->source, (size_t)(at - pass->source->text.data)),
        .pointer = span->escaping == ESCAPING_JSON ? spans_pointer(scratch, span->json) : NULL,
        .message = arena_printf(scratch, "%s: %s", leak->what,
                                text_excerpt(scratch, quote, LONGEST_QUOTE)),
    };
    diagnostics_add(pass->diagnostics, &diagnostic);
    arena_drop(scratch);
}

static void check(const Span *span, void *context)
{
    SanitizePass *pass = context;
    if (!must_change(pass->sanitizer, span)) {
        return;
    }
    pass->is_clean = false;
    EscapeCursor cursor = {span->escaping, span->escaped.data, span->text};
    if (span->field.role == FIELD_ARTIFACT_PATH) {
        const Leak leak = {RULE_LOCAL_PATH, "an artifact should have a filename, not a path",
                           .found = {span->text, strlen(span->text)}};
        report(pass, span, &cursor, &leak);
        return;
    }
    const PathHint hint = suffix_of(pass->sanitizer, span) ? HINT_NONE : span->field.hint;
    LeakSearch search = leaks_search(pass->sanitizer->finder, span->text, hint);
    for (Leak leak; leaks_next(&search, &leak);) {
        report(pass, span, &cursor, &leak);
    }
}

bool sanitize_check(const Sanitizer *sanitizer, const Source *source, Diagnostics *diagnostics)
{
    SanitizePass pass = {sanitizer, source, .diagnostics = diagnostics, .is_clean = true};
    spans_visit(source, check, &pass, NULL);
    return pass.is_clean;
}

const char *sanitize_text(const Sanitizer *sanitizer, const char *text)
{
    GString *result = arena_string(sanitizer->arena);
    g_string_assign(result, arena_take(sanitizer->arena, g_utf8_make_valid(text, -1)));
    leaks_remove(sanitizer->finder, &(Removal){.escaping = ESCAPING_NONE}, result);
    return result->str;
}
