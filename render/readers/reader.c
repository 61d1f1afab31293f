#include "readers/reader.h"

static const Reader readers[] = {
    {"source-review",
     "source review",
     "1.0",
     {"projects", "rubric", "evidence_boundary", "reviewed_at"},
     read_source_review},
    {"run", "run report", "2.0", {"adapter", "results", "summary", "adapter_metadata"}, read_run},
    {"tasks", "task list", "tasks/1.0", {"tasks", "matrix"}, read_task_list},
    {"correctness-ab", "correctness A/B report", NULL, {"summary", "rows"}, read_correctness_ab},
    {"perf", "perf report", "perf/1.0", {"backend", "workloads"}, read_perf},
    {"perf-ab", "perf A/B report", "perf-ab/1.0", {"runs", "medians_ms"}, read_perf_ab},
    {"perf-gate", "perf gate report", NULL, {"base", "head", "bound", "aa_spread"}, read_perf_gate},
    {"theme", "theme", "theme/1.0", {"extends", "colours", "lengths"}, NULL},
    {"diagnostics", "list of diagnostics", "diagnostics/1.0", {"valid", "diagnostics"}, NULL},
};

enum {
    TELLTALES_NEEDED = 2
};

/* Versions such as "1.0" are everyone's, so they only add to the evidence of the keys. */
static size_t evidence(const Reader *reader, const json_t *root)
{
    size_t count = 0;
    for (size_t i = 0; i < MOST_TELLTALES && reader->telltales[i]; i++) {
        count += json_object_get(root, reader->telltales[i]) != NULL;
    }
    const char *version = json_string_value(json_object_get(root, "schema_version"));
    if (version && text_equal(version, reader->version)) {
        count += g_ascii_isdigit(*version) ? 1 : MOST_TELLTALES + TELLTALES_NEEDED;
    }
    return count;
}

const Reader *reader_recognise(Arena *arena, const Document *document)
{
    const Reader *best = NULL;
    size_t most = TELLTALES_NEEDED - 1;
    Strings kinds = {0};
    for (const Reader *reader = readers; reader < readers + G_N_ELEMENTS(readers); reader++) {
        const size_t count = evidence(reader, document->root);
        if (count > most) {
            best = reader;
            most = count;
        }
        LIST_PUSH(arena, kinds, reader->read ? reader->kind : NULL);
    }
    if (!best) {
        place_report(document, place_root(), RULE_UNKNOWN_FORMAT,
                     "this is none of the formats that Proofsheet reads: %s",
                     strings_join(arena, &kinds, ", "));
    }
    return best;
}
