/* github-action-benchmark's data.js. Each entry's "benches" is a list as that action takes it. */
#include "base/timestamp.h"
#include "formats/record_paths.h"

enum {
    MILLISECONDS_PER_SECOND = 1000
};

static void read_entry(const ReadContext *reading, const JsonMatch *entry, const char *suite)
{
    const json_t *json = entry->value;
    const Timestamp time = {(int64_t)field_measure(json, "date").value / MILLISECONDS_PER_SECOND};
    Run *run = add_run(reading,
                       (Run){RUN_BENCHMARKS, suite,
                             .time = timestamp_format(reading->arena, time, "%FT%TZ"),
                             .commit = field_text(reading, json_object_get(json, "commit"), "id")});
    /* The other tools' units give the direction, and those may differ within one run. */
    const char *tool = field_text(reading, json, "tool");
    RecordPaths paths = *formats_named("action-benchmark")->paths;
    paths.guess = text_equal(tool, "customBiggerIsBetter") ? BETTER_HIGHER : BETTER_LOWER;
    paths.is_guess_stated = tool && text_has_prefix(tool, "custom");
    record_paths_read_run(reading, &paths, json_match_first(reading->arena, entry, "/benches"),
                          run);
}

static void read_action_history(const ReadContext *reading)
{
    const json_t *root = reading->document->root;
    const bool has_several_suites = json_object_size(json_object_get(root, "entries")) > 1;
    const JsonMatches entries =
        json_match_all(reading->arena, json_match_root(reading->arena, root), "/entries/*/*");
    LIST_EACH (entry, entries) {
        if (json_array_size(json_object_get((*entry)->value, "benches")) > 0) {
            read_entry(reading, *entry, has_several_suites ? (*entry)->parent->key : NULL);
        }
    }
    if (reading->report->runs.count == 0) {
        location_report(reading->document, location_member(root, "entries"), RULE_NO_RESULTS,
                        "no entry holds a benchmark");
    }
    reading->report->is_history = true;
}

const Format action_history_format = {
    .id = "action-history",
    .kind = "github-action-benchmark history",
    .syntax = SYNTAX_JSON,
    .suffixes = {".json"},
    .signature_keys = {"lastUpdate", "repoUrl", "entries"},
    .read = read_action_history,
};
