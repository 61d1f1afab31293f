/* What `pytest --benchmark-json` writes. Saved runs have only the statistics, so those are read. */
#include "formats/fields.h"
#include "formats/metric.h"

#include <string.h>

static const Metric metrics[] = {
    {"median", {0}},
    {"min", {.name = "least time"}},
    {"mean", {.name = "mean time"}},
    {"max", {.name = "greatest time"}},
    {"ops", {"throughput", "ops/s", true}},
};

static const FactKey facts[] = {
    {"python", "python_version"},
    {"implementation", "python_implementation"},
    {"system", "system"},
    {"machine", "machine"},
    {0},
};
static const FactKey cpu_facts[] = {{"cpu", "brand_raw"}, {"cpu", "brand"}, {0}};

static Workload read_statistics(const ReadContext *reading, const json_t *stats,
                                const Metric *metric)
{
    Workload workload = {.rounds = (size_t)field_measure(stats, "rounds").value};
    samples_add(reading, &workload.samples, field_measure(stats, metric->key));
    if (metric == metrics) {
        workload.low = field_measure(stats, "min");
        workload.high = field_measure(stats, "max");
    }
    return workload;
}

/* "tests/a.py::TestA" for the test_b that is "tests/a.py::TestA::test_b". */
static const char *scope_of(Arena *arena, const char *full_name, const char *name)
{
    const char *tail = arena_printf(arena, "::%s", name);
    return full_name && g_str_has_suffix(full_name, tail)
               ? arena_strndup(arena, full_name, strlen(full_name) - strlen(tail))
               : full_name;
}

static void read_pytest_benchmark(const ReadContext *reading)
{
    const json_t *root = reading->document->root;
    const Metric *metric = metric_choose(reading, metrics, G_N_ELEMENTS(metrics));
    if (!metric) {
        return;
    }
    const json_t *machine = json_object_get(root, "machine_info");
    field_facts(reading, machine, facts, &reading->suite->environment);
    field_facts(reading, json_object_get(machine, "cpu"), cpu_facts, &reading->suite->environment);

    const Fields rows = fields_in(reading, root, "benchmarks");
    LIST_EACH (row, rows) {
        const char *name = field_text(reading, row->value, "name");
        const char *scope =
            scope_of(reading->arena, field_text(reading, row->value, "fullname"), name);
        const char *slash = scope ? strrchr(scope, '/') : NULL;
        const Case benchmark = {
            .name = name,
            .scope = scope,
            .brief = slash ? slash + 1 : NULL,
            .workload = read_statistics(reading, json_object_get(row->value, "stats"), metric),
        };
        LIST_PUSH(reading->arena, reading->suite->cases, benchmark);
    }
}

const Format pytest_benchmark_format = {
    .id = "pytest-benchmark",
    .kind = "pytest-benchmark report",
    .syntax = SYNTAX_JSON,
    .suffixes = {".json"},
    .signature_keys = {"machine_info", "commit_info", "benchmarks", "benchmarks.stats"},
    .read = read_pytest_benchmark,
};
