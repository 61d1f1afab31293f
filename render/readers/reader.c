#include "readers/reader.h"

#include <string.h>

// clang-format off
static const Reader readers[] = {
    {"source-review", "source review", "1.0",
     {"projects", "rubric", "evidence_boundary", "reviewed_at"}, .read = read_source_review},
    {"run", "run report", "2.0",
     {"adapter", "results", "summary", "adapter_metadata"}, .read = read_run},
    {"tasks", "task list", "tasks/1.0",
     {"tasks", "matrix"}, .read = read_task_list},
    {"correctness-ab", "correctness A/B report", NULL,
     {"summary", "rows"}, .read = read_correctness_ab},
    {"perf", "perf report", "perf/1.0",
     {"backend", "workloads"}, .read = read_perf},
    {"perf-ab", "perf A/B report", "perf-ab/1.0",
     {"runs", "medians_ms"}, .read = read_perf_ab},
    {"perf-gate", "perf gate report", NULL,
     {"base", "head", "bound", "aa_spread"}, .read = read_perf_gate},
    {"cleanroom", "cleanroom audit", NULL,
     {"tool", "totals", "verdict", "results.check"}, .read = read_cleanroom},
    {"arena", "CAD Arena run", NULL,
     {"model_id", "prompt_id", "exec_result", "latency_s"}, .read = read_arena,
     .syntax = SYNTAX_JSON_LINES},
    {"junit", "JUnit XML report", .read = read_junit,
     .syntax = SYNTAX_XML, .recognise = recognise_junit},
    {"ctrf", "CTRF report", NULL,
     {"reportFormat", "results.tool", "results.summary", "results.tests"}, .read = read_ctrf},
    {"hyperfine", "hyperfine export", NULL,
     {"results.command", "results.mean", "results.median", "results.times"}, .read = read_hyperfine},
    {"gbench", "Google Benchmark report", NULL,
     {"context", "benchmarks", "benchmarks.real_time", "benchmarks.run_type"}, .read = read_gbench},
    {"pytest-benchmark", "pytest-benchmark report", NULL,
     {"machine_info", "commit_info", "benchmarks", "benchmarks.stats"},
     .read = read_pytest_benchmark},
    {"gobench", "Go benchmark log", .read = read_go_bench,
     .syntax = SYNTAX_GO_BENCH},
    {"csv", "CSV or TSV table", .read = read_csv,
     .syntax = SYNTAX_TABLE, .recognise = recognise_csv},
    {"theme", "theme", "theme/1.0",
     {"extends", "colours", "lengths"}, .read = NULL},
    {"diagnostics", "list of diagnostics", "diagnostics/1.0",
     {"valid", "diagnostics"}, .read = NULL},
    {"table", "table from render-table", "table/1.0", .read = NULL},
    {"comparison", "comparison from report-compare", "comparison/1.0", .read = NULL},
    {"manifest", "bundle's manifest", "bundle/1.0", .read = NULL},
    {"config", "render-readme config", "config/1.0",
     {"documents", "figures", "figures.inputs"}, .read = NULL},
};
// clang-format on

static const Reader *const readers_end = readers + G_N_ELEMENTS(readers);

enum {
    TELLTALES_NEEDED = 2
};

static bool has_telltale(const json_t *root, const char *telltale)
{
    const char *dot = strchr(telltale, '.');
    if (!dot) {
        return json_object_get(root, telltale) != NULL;
    }
    const json_t *inner = json_object_getn(root, telltale, (size_t)(dot - telltale));
    return has_telltale(json_is_array(inner) ? json_array_get(inner, 0) : inner, dot + 1);
}

/* Versions such as "1.0" are everyone's, so they only add to the evidence of the keys. */
static size_t evidence(const Reader *reader, const json_t *root)
{
    size_t count = 0;
    for (size_t i = 0; i < MOST_TELLTALES && reader->telltales[i]; i++) {
        count += has_telltale(root, reader->telltales[i]);
    }
    const char *version = json_string_value(json_object_get(root, "schema_version"));
    if (version && text_equal(version, reader->version)) {
        count += g_ascii_isdigit(*version) ? 1 : MOST_TELLTALES + TELLTALES_NEEDED;
    }
    return count;
}

static const Reader *recognise_json(const json_t *root)
{
    const Reader *best = NULL;
    size_t most = TELLTALES_NEEDED - 1;
    for (const Reader *reader = readers; reader < readers_end; reader++) {
        const size_t count = evidence(reader, root);
        if (count > most) {
            best = reader;
            most = count;
        }
    }
    return best;
}

const Reader *reader_recognise(const Source *source, Syntax syntax, const Document *document)
{
    if (document) {
        return recognise_json(document->root);
    }
    for (const Reader *reader = readers; reader < readers_end; reader++) {
        if (reader->syntax == syntax && (!reader->recognise || reader->recognise(source))) {
            return reader;
        }
    }
    return NULL;
}

const Reader *reader_of_elements(const Document *document)
{
    const Reader *reader = document ? recognise_json(json_array_get(document->root, 0)) : NULL;
    return reader && reader->syntax == SYNTAX_JSON_LINES ? reader : NULL;
}

const Reader *reader_named(const char *format)
{
    format = text_equal(format, "tsv") ? "csv" : format;
    for (const Reader *reader = readers; reader < readers_end; reader++) {
        if (text_equal(reader->format, format)) {
            return reader;
        }
    }
    return NULL;
}

const char *reader_kinds(Arena *arena)
{
    Strings kinds = {0};
    for (const Reader *reader = readers; reader < readers_end; reader++) {
        LIST_PUSH(arena, kinds, reader->read ? reader->kind : NULL);
    }
    return strings_join(arena, &kinds, ", ");
}

const char *reader_formats(Arena *arena)
{
    Strings formats = {0};
    for (const Reader *reader = readers; reader < readers_end; reader++) {
        LIST_PUSH(arena, formats, reader->read ? reader->format : NULL);
    }
    return strings_join(arena, &formats, ", ");
}
