#include "formats/format.h"

#include <string.h>

// clang-format off
#define FORMATS(X)             \
    X(source_review_format)    \
    X(run_format)              \
    X(task_list_format)        \
    X(correctness_ab_format)   \
    X(perf_format)             \
    X(perf_ab_format)          \
    X(perf_gate_format)        \
    X(timings_format)          \
    X(cleanroom_format)        \
    X(cad_arena_format)        \
    X(junit_format)            \
    X(ctrf_format)             \
    X(hyperfine_format)        \
    X(gbench_format)           \
    X(pytest_benchmark_format) \
    X(go_bench_format)         \
    X(csv_format)

/* Our own files, which hold no results. They are known so that they can be validated. */
#define OWN(...) &(const Format){__VA_ARGS__, .syntax = SYNTAX_JSON},
#define DECLARE(format) extern const Format format;
#define ADDRESS(format) &(format),

FORMATS(DECLARE)

const Format *const formats[] = {
    FORMATS(ADDRESS)
    OWN("theme", "theme", .version = "theme/1.0",
        .signature_keys = {"extends", "colours", "lengths"})
    OWN("diagnostics", "list of diagnostics", .version = "diagnostics/1.0",
        .signature_keys = {"valid", "diagnostics"})
    OWN("table", "table from render-table", .version = "table/1.0")
    OWN("comparison", "comparison from report-compare", .version = "comparison/1.0")
    OWN("manifest", "bundle's manifest", .version = "bundle/1.0")
    OWN("config", "render-readme config", .version = "config/1.0",
        .signature_keys = {"documents", "figures", "figures.inputs"})
    OWN("suite", "suite for report-run", .version = "suite/1.0")
    OWN("audit", "manifest for report-audit", .version = "audit/1.0")
    NULL,
};
// clang-format on

enum {
    SIGNATURE_KEYS_NEEDED = 2
};

static bool has_key(const json_t *value, const char *key)
{
    const json_t *object = json_is_array(value) ? json_array_get(value, 0) : value;
    const char *dot = strchr(key, '.');
    return dot ? has_key(json_object_getn(object, key, (size_t)(dot - key)), dot + 1)
               : json_object_get(object, key) != NULL;
}

/* Versions such as "1.0" are everyone's, so they only add to the evidence of the keys. */
static size_t evidence(const Format *format, const json_t *root)
{
    /* Lines that were saved as one array are recognised, so that the error can say so. */
    if (json_is_array(root) != format->is_array && format->syntax != SYNTAX_JSON_LINES) {
        return 0;
    }
    size_t count = 0;
    for (size_t i = 0; i < MOST_SIGNATURE_KEYS && format->signature_keys[i]; i++) {
        count += has_key(root, format->signature_keys[i]);
    }
    const char *version = json_string_value(json_object_get(root, "schema_version"));
    if (version && text_equal(version, format->version)) {
        count += g_ascii_isdigit(*version) ? 1 : MOST_SIGNATURE_KEYS + SIGNATURE_KEYS_NEEDED;
    }
    return count;
}

static const Format *detect_json(const json_t *root)
{
    const Format *best = NULL;
    size_t most = SIGNATURE_KEYS_NEEDED - 1;
    for (const Format *const *format = formats; *format; format++) {
        const size_t count = evidence(*format, root);
        if (count > most) {
            best = *format;
            most = count;
        }
    }
    return best;
}

const Format *formats_detect(const Source *source, Syntax syntax, const Document *document)
{
    if (document) {
        return detect_json(document->root);
    }
    for (const Format *const *format = formats; *format; format++) {
        if ((*format)->syntax == syntax && (*format)->detect && (*format)->detect(source)) {
            return *format;
        }
    }
    return NULL;
}

Syntax formats_syntax(const Source *source)
{
    const char *text = source->text.data;
    const bool is_log =
        text[strspn(text, " \t\r\n")] != '<' && formats_detect(source, SYNTAX_TEXT, NULL);
    return is_log ? SYNTAX_TEXT : syntax_of(source->name, text);
}

const Format *formats_named(const char *id)
{
    id = text_equal(id, "tsv") ? "csv" : id;
    const Format *const *format = formats;
    while (*format && !text_equal((*format)->id, id)) {
        format++;
    }
    return *format;
}

const Format *formats_by_suffix(const char *name)
{
    for (const Format *const *format = formats; *format; format++) {
        for (size_t i = 0; i < MOST_SUFFIXES && (*format)->suffixes[i]; i++) {
            if (text_has_suffix(name, (*format)->suffixes[i])) {
                return *format;
            }
        }
    }
    return NULL;
}

const char *formats_list(Arena *arena, bool by_id)
{
    Strings names = {0};
    for (const Format *const *format = formats; *format && (*format)->read; format++) {
        LIST_PUSH(arena, names, by_id ? (*format)->id : (*format)->kind);
    }
    return strings_join(arena, &names, ", ");
}
