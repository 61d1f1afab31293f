/* What `pytest --benchmark-json` writes. Saved runs have only the statistics, so those are read. */
#include "formats/fields.h"

#include <string.h>

static const Metric metrics[] = {
    METRIC_WALL_TIME("median"),
    {"min", "least time", UNIT_SECONDS, .is_statistic = true},
    {"mean", "mean time", UNIT_SECONDS, .is_statistic = true},
    {"max", "greatest time", UNIT_SECONDS, .is_statistic = true},
    {"ops", "throughput", "ops/s", BETTER_HIGHER, .is_statistic = true},
};

static const FactKey facts[] = {
    {"python", "python_version"},
    {"implementation", "python_implementation"},
    {"system", "system"},
    {"machine", "machine"},
    {0},
};
static const FactKey cpu_facts[] = {{"cpu", "brand_raw"}, {"cpu", "brand"}, {0}};

static void read_statistics(const ReadContext *reading, Result *result, const json_t *stats)
{
    for (const Metric *each = metrics; each < metrics + G_N_ELEMENTS(metrics); each++) {
        const Metric *metric = add_metric(reading, *each);
        add_sample(reading, result, metric, field_measure(stats, metric->id));
        Value *value = find_or_add_value(reading, result, metric);
        value->count = (size_t)field_measure(stats, "rounds").value;
        if (each == metrics) {
            value->low = field_measure(stats, "min");
            value->high = field_measure(stats, "max");
        }
    }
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
    Run *run = add_run(reading, (Run){.kind = RUN_BENCHMARKS});
    const json_t *machine = json_object_get(root, "machine_info");
    field_facts(reading, machine, facts, &run->environment);
    field_facts(reading, json_object_get(machine, "cpu"), cpu_facts, &run->environment);

    const Fields rows = fields_in(reading, root, "benchmarks");
    LIST_EACH (row, rows) {
        const char *name = field_text(reading, row->value, "name");
        const char *scope =
            scope_of(reading->arena, field_text(reading, row->value, "fullname"), name);
        const char *slash = scope ? strrchr(scope, '/') : NULL;
        const Task task = {name, scope, slash ? slash + 1 : NULL,
                           .parameters = field_members(reading, row->value, "params")};
        read_statistics(reading, add_result(reading, run, task, STATUS_NOT_RUN),
                        json_object_get(row->value, "stats"));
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
