#include "sanitize/sanitize.h"

#include "formats/format.h"
#include "sanitize/edits.h"
#include "sanitize/fields.h"
#include "sanitize/host_name.h"
#include "sanitize/leaks.h"
#include "sanitize/markup.h"
#include "sanitize/renames.h"

#include <string.h>

struct Sanitizer {
    Arena *arena;
    const LeakFinder *finder;
    const Renames *renames;
};

static Markup markup_of(const Sanitizer *sanitizer, const Source *source)
{
    return (Markup){source, formats_syntax(source), sanitizer->finder, sanitizer->renames};
}

static bool declares_host(const JsonWalk *walk)
{
    return walk->token.kind == TOKEN_STRING &&
           host_name_is_declared(walk_field(walk), walk->text->str) &&
           !field_is_format_word(walk->text->str);
}

/* Checks a source, and gathers its hosts and, unless `renames` is NULL, its keys and ids. */
static bool survey(Arena *arena, const Source *source, Strings *hosts, Renames *renames,
                   Diagnostics *diagnostics)
{
    const Markup markup = {source, .syntax = formats_syntax(source)};
    if (!syntax_is_json(markup.syntax)) {
        return markup_survey(arena, &markup, hosts, renames, diagnostics);
    }
    Arena *scratch = arena_new();
    GHashTable *seen = arena_table(scratch);
    JsonWalk *walk = walk_new(scratch, source, diagnostics);
    while (walk_next(walk)) {
        const char *text = walk->text->str;
        const FieldRole role = field_classify(walk).role;
        if (declares_host(walk) && !g_hash_table_contains(seen, text)) {
            char *host = arena_strdup(arena, text);
            g_hash_table_add(seen, host);
            LIST_PUSH(arena, *hosts, host);
        }
        if (renames && (role == ROLE_NAME || role == ROLE_CONFIGURATION)) {
            renames_add(renames, text, role == ROLE_CONFIGURATION);
        }
    }
    const bool is_sound = walk->is_sound;
    arena_drop(scratch);
    return is_sound;
}

bool sanitize_collect_hosts(Arena *arena, const Source *source, Strings *hosts,
                            Diagnostics *diagnostics)
{
    return survey(arena, source, hosts, NULL, diagnostics);
}

static const Sanitizer *assemble(Arena *arena, const SanitizeOptions *options,
                                 const Sources *sources, Diagnostics *diagnostics)
{
    Strings hosts = {0};
    LIST_EACH (host, options->hosts) {
        LIST_PUSH(arena, hosts, *host);
    }
    Renames *renames = renames_new(arena);
    bool are_sound = true;
    LIST_EACH (source, *sources) {
        are_sound &= survey(arena, *source, &hosts, renames, diagnostics);
    }
    if (!are_sound) {
        return NULL;
    }
    const LeakFinder *finder =
        leaks_finder_new(arena, &options->roots, &hosts, &options->redactions);
    renames_settle(renames, finder);

    Sanitizer *sanitizer = ARENA_NEW(arena, Sanitizer);
    *sanitizer = (Sanitizer){arena, finder, renames};
    return sanitizer;
}

/* Without its paths, a ragged table may fall into other columns, and then declare other hosts. */
static void add_late_hosts(const Sanitizer *sanitizer, const Source *source, Strings *hosts)
{
    Arena *arena = sanitizer->arena;
    if (formats_syntax(source) != SYNTAX_TABLE) {
        return;
    }
    const Bytes clean = sanitize_source(sanitizer, source);
    Diagnostics *unheard = diagnostics_new(arena);
    const Source *copy =
        bytes_equal(clean, source->raw) ? NULL : source_decode(arena, source->name, clean, unheard);
    Strings found = {0};
    if (copy) {
        survey(arena, copy, &found, NULL, unheard);
    }
    LIST_EACH (host, found) {
        if (!host_name_is_stand_in(*host)) {
            LIST_PUSH(arena, *hosts, *host);
        }
    }
}

const Sanitizer *sanitizer_new(Arena *arena, const SanitizeOptions *options, const Sources *sources,
                               Diagnostics *diagnostics)
{
    const Sanitizer *sanitizer = assemble(arena, options, sources, diagnostics);
    SanitizeOptions wider = *options;
    LIST_CLEAR(wider.hosts);
    LIST_EACH (host, options->hosts) {
        LIST_PUSH(arena, wider.hosts, *host);
    }
    for (size_t i = 0; sanitizer && i < sources->count; i++) {
        add_late_hosts(sanitizer, sources->items[i], &wider.hosts);
    }
    return wider.hosts.count > options->hosts.count ? assemble(arena, &wider, sources, diagnostics)
                                                    : sanitizer;
}

/* Whether the string at hand is, or repeats, a key or id that has a leak. */
static bool is_renamed(const Sanitizer *sanitizer, const JsonWalk *walk, FieldClass field)
{
    return field.role != ROLE_ARTIFACT_PATH && field.role != ROLE_FILE_NAME &&
           g_hash_table_contains(sanitizer->renames->suffixes, walk->text->str);
}

static bool must_change(const Sanitizer *sanitizer, const JsonWalk *walk, FieldClass field)
{
    const char *text = walk->text->str;
    if (field.role == ROLE_ARTIFACT_PATH) {
        return true;
    }
    const char *ratio_key = g_hash_table_lookup(sanitizer->renames->ratio_keys, text);
    if (ratio_key) {
        return !text_equal(ratio_key, text);
    }
    const bool leaks =
        is_renamed(sanitizer, walk, field) || leaks_exist(sanitizer->finder, text, field.setting);
    return leaks && !field_is_fixed(field.role, text);
}

static void escape_json(const char *text, GString *escaped)
{
    g_string_truncate(escaped, 0);
    for (const char *at = text; *at; at++) {
        if (g_ascii_iscntrl(*at)) {
            g_string_append_printf(escaped, "\\u%04x", *at);
        } else {
            g_string_append_printf(escaped, strchr("\"\\", *at) ? "\\%c" : "%c", *at);
        }
    }
}

/* A schema may ask for a URI, and "file:x.pdf" still is one. */
static void restore_scheme(const char *original, GString *escaped)
{
    const char *scheme = g_uri_peek_scheme(original);
    if (scheme && strlen(scheme) > strlen("C") && !g_uri_peek_scheme(escaped->str)) {
        g_string_prepend(escaped, text_equal(scheme, "file") ? "file:" : LEAKS_STAND_IN ":");
    }
}

/* With "node": "/opt/bin/deno", a second pass would take "deno" for a host. */
static bool would_declare_host(const Sanitizer *sanitizer, const JsonWalk *walk)
{
    const char *key = walk_field(walk);
    return walk->token.kind == TOKEN_STRING && host_name_is_key(key) && !declares_host(walk) &&
           host_name_is_declared(key, sanitize_text(sanitizer, walk->text->str));
}

/* Sets `escaped` to what goes between the quotes of the string at hand. */
static void rewrite(const Sanitizer *sanitizer, const JsonWalk *walk, FieldClass field,
                    GString *escaped)
{
    const Renames *renames = sanitizer->renames;
    const char *text = walk->text->str;
    const char *ratio_key = g_hash_table_lookup(renames->ratio_keys, text);
    if (ratio_key && field.role != ROLE_ARTIFACT_PATH) {
        escape_json(ratio_key, escaped);
        return;
    }
    g_string_truncate(escaped, 0);
    g_string_append_len(escaped, walk->source->text.data + walk->token.start + 1,
                        (gssize)(walk->token.end - walk->token.start - 2));
    if (is_renamed(sanitizer, walk, field)) {
        leaks_remove(sanitizer->finder, &(Removal){.unescape = walk_unescape}, escaped);
        g_string_append(escaped, g_hash_table_lookup(renames->suffixes, text));
    }
    const bool is_file = field.role == ROLE_FILE_NAME || field.role == ROLE_ARTIFACT_PATH;
    const Removal removal = {walk_unescape, field.setting, is_file ? NULL : renames->suffixes};
    leaks_remove(sanitizer->finder, &removal, escaped);

    if (field.role == ROLE_URL) {
        restore_scheme(text, escaped);
    } else if (would_declare_host(sanitizer, walk)) {
        g_string_prepend(escaped, "./");
    }
}

static void edit_json(const Sanitizer *sanitizer, const Source *source, Edits *edits)
{
    GString *escaped = arena_string(edits->arena);
    for (JsonWalk *walk = walk_new(edits->arena, source, NULL); walk_next(walk);) {
        const FieldClass field = field_classify(walk);
        if (!must_change(sanitizer, walk, field)) {
            continue;
        }
        rewrite(sanitizer, walk, field, escaped);
        if (field.role == ROLE_ARTIFACT_PATH) {
            edits_drop_path(edits, walk->levels[walk->depth - 1].opening,
                            escaped->len > 0 ? escaped->str : "unnamed");
        } else {
            edits_set_string(edits, walk->token, escaped->str);
        }
    }
}

Bytes sanitize_source(const Sanitizer *sanitizer, const Source *source)
{
    Arena *scratch = arena_new();
    Edits edits = {.arena = scratch, .text = source->text};
    const Markup markup = markup_of(sanitizer, source);
    if (syntax_is_json(markup.syntax)) {
        edit_json(sanitizer, source, &edits);
    } else {
        markup_edit(&markup, &edits);
    }
    Arena *arena = sanitizer->arena;
    const Bytes result = edits.list.count > 0
                             ? source_encode(arena, source, edits_apply(arena, &edits))
                             : source->raw;
    arena_drop(scratch);
    return result;
}

/* The message is `what`, and then the leak's text, which is a part of the string at hand. */
static void report(const JsonWalk *walk, LeakCursor *cursor, Rule rule, Bytes found,
                   const char *what, Diagnostics *diagnostics)
{
    if (diagnostics_overflow(diagnostics, rule)) {
        return;
    }
    Arena *scratch = arena_new();
    const char *text = walk->source->text.data;
    const char *at = leaks_advance(cursor, found.data);
    const Diagnostic diagnostic = {
        .rule = rule,
        .file = walk->source->name,
        .position = source_position(scratch, walk->source, (size_t)(at - text)),
        .pointer = walk_pointer(scratch, walk),
        .message = leaks_describe(scratch, what, found),
    };
    diagnostics_add(diagnostics, &diagnostic);
    arena_drop(scratch);
}

static void report_leaks(const Sanitizer *sanitizer, const JsonWalk *walk, FieldClass field,
                         Diagnostics *diagnostics)
{
    LeakCursor cursor = {walk_unescape, walk->source->text.data + walk->token.start + 1,
                         walk->text->str};
    if (field.role == ROLE_ARTIFACT_PATH) {
        report(walk, &cursor, RULE_LOCAL_PATH, bytes_of(walk->text),
               "an artifact should have a filename, not a path", diagnostics);
        return;
    }
    const Setting setting = is_renamed(sanitizer, walk, field) ? SETTING_PROSE : field.setting;
    LeakSearch search = leaks_search(sanitizer->finder, walk->text->str, setting);
    for (Leak leak; leaks_next(&search, &leak);) {
        report(walk, &cursor, leak.rule, leak.found, leaks_noun(leak.rule), diagnostics);
    }
}

bool sanitize_check(const Sanitizer *sanitizer, const Source *source, Diagnostics *diagnostics)
{
    const Markup markup = markup_of(sanitizer, source);
    if (!syntax_is_json(markup.syntax)) {
        return markup_check(&markup, diagnostics);
    }
    Arena *scratch = arena_new();
    bool is_clean = true;
    for (JsonWalk *walk = walk_new(scratch, source, NULL); walk_next(walk);) {
        const FieldClass field = field_classify(walk);
        if (must_change(sanitizer, walk, field)) {
            is_clean = false;
            report_leaks(sanitizer, walk, field, diagnostics);
        }
    }
    arena_drop(scratch);
    return is_clean;
}

const char *sanitize_text(const Sanitizer *sanitizer, const char *text)
{
    GString *result = arena_string(sanitizer->arena);
    g_string_assign(result, arena_take(sanitizer->arena, g_utf8_make_valid(text, -1)));
    leaks_remove(sanitizer->finder, &(Removal){.unescape = leaks_unescape_plain}, result);
    return result->str;
}
