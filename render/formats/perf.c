/* A perf report: one wall time and one named metric for each workload. */
#include "formats/fields.h"
#include "formats/stated_value.h"

static void read_perf(const ReadContext *reading)
{
    const json_t *root = reading->document->root;
    Series series = {
        .name = field_text(reading, root, "backend"),
        .file = reading->document->source->name,
        .environment = field_environment(reading, root),
        .pools = true,
    };

    check_unique(reading, json_object_get(root, "workloads"), "workload_id");
    const Fields rows = fields_in(reading, root, "workloads");
    LIST_EACH (row, rows) {
        Workload workload = {
            .id = field_text(reading, row->value, "workload_id"),
            .description = field_text(reading, row->value, "description"),
            .metric = field_text(reading, row->value, "metric"),
        };
        samples_add(reading, &workload.samples, field_seconds(row->value, "wall_ms"));
        samples_add(reading, &workload.metric_samples, field_measure(row->value, "metric_value"));
        LIST_PUSH(reading->arena, series.workloads, workload);
    }

    Timing *timing = ARENA_NEW(reading->arena, Timing);
    LIST_PUSH(reading->arena, timing->series, series);
    reading->report->timing = timing;
}

const Format perf_format = {
    .id = "perf",
    .kind = "perf report",
    .syntax = SYNTAX_JSON,
    .suffixes = {".json"},
    .version = "perf/1.0",
    .signature_keys = {"backend", "workloads"},
    .read = read_perf,
};
