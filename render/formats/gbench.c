/* Google Benchmark's JSON: a row for each repetition, mixed with rows that aggregate them. */
#include "base/number.h"
#include "formats/fields.h"
#include "formats/metric.h"

#include <string.h>

static const Metric built_in[] = {
    {"real_time", {0}},
    {"cpu_time", {.name = "CPU time"}},
    {"bytes_per_second", {"byte throughput", "B/s", true}},
    {"items_per_second", {"item throughput", "items/s", true}},
};

/* Any other number in a row is a counter. */
static const char *const bookkeeping[] = {
    "family_index",
    "per_family_instance_index",
    "repetitions",
    "repetition_index",
    "threads",
    "iterations",
    "cpu_coefficient",
    "real_coefficient",
    "rms",
    NULL,
};

static const struct {
    const char *symbol;
    double per_second;
} time_units[] = {{"ns", 1e9}, {"us", 1e6}, {"ms", 1e3}, {"s", 1}};

static const FactKey facts[] = {{"cpus", "num_cpus"}, {"library build", "library_build_type"}, {0}};

typedef struct {
    const char *benchmark;
    const char *aggregate; /* "mean"; NULL for a repetition */
} RowRole;

typedef struct {
    Case measured;       /* from its repetitions */
    Workload aggregated; /* what stands in for those if the file has none */
} Benchmark;

static Metrics list_metrics(const ReadContext *reading, const Fields *rows)
{
    Names keys = names_new(reading->arena);
    names_add(&keys, built_in[0].key);
    LIST_EACH (row, *rows) {
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach ((json_t *)row->value, key, value) {
            if (json_is_number(value) && !g_strv_contains(bookkeeping, key)) {
                names_add(&keys, key);
            }
        }
    }
    Metrics metrics = {0};
    LIST_EACH (key, keys.list) {
        Metric metric = metric_custom(*key);
        for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
            metric = text_equal(*key, built_in[i].key) ? built_in[i] : metric;
        }
        LIST_PUSH(reading->arena, metrics, metric);
    }
    return metrics;
}

/* Old versions mark an aggregate only by a suffix. BM_mean is none unless it has siblings. */
static bool is_named_as_aggregate(Arena *arena, const Names *names, RowRole role)
{
    static const char *const statistics[] = {"mean", "median", "stddev", "cv", "min", "max", NULL};
    return text_equal(role.aggregate, "BigO") || text_equal(role.aggregate, "RMS") ||
           (g_strv_contains(statistics, role.aggregate) &&
            names_find(names, arena_printf(arena, "%s_stddev", role.benchmark), NULL));
}

static RowRole role_of(const ReadContext *reading, const Names *names, const json_t *row)
{
    const char *name = field_text(reading, row, "name");
    const char *type = field_text(reading, row, "run_type");
    const RowRole stated = {field_text(reading, row, "run_name"),
                            field_text(reading, row, "aggregate_name")};
    if (stated.benchmark && stated.aggregate) {
        return stated;
    }
    const char *bar = strrchr(name, '_');
    if (!bar || text_equal(type, "iteration")) {
        return (RowRole){name, NULL};
    }
    const RowRole spelt = {arena_strndup(reading->arena, name, (size_t)(bar - name)), bar + 1};
    return type || is_named_as_aggregate(reading->arena, names, spelt) ? spelt
                                                                       : (RowRole){name, NULL};
}

static Measure measure_of(const ReadContext *reading, const json_t *row, const Metric *metric)
{
    const Measure measure = field_measure(row, metric->key);
    if (!measure.present || metric->quantity.unit) {
        return measure;
    }
    const char *symbol = field_text(reading, row, "time_unit");
    double per_second = time_units[0].per_second;
    for (size_t i = 0; i < G_N_ELEMENTS(time_units); i++) {
        per_second =
            text_equal(symbol, time_units[i].symbol) ? time_units[i].per_second : per_second;
    }
    return measured(number_tidy(measure.value / per_second));
}

/* A row that failed or was skipped carries a 0 that is no measurement. */
static void add_repetition(const ReadContext *reading, Workload *workload, const json_t *row,
                           Measure measure)
{
    if (json_is_true(json_object_get(row, "error_occurred"))) {
        workload->trouble = STATUS_ERROR;
        workload->message = field_text(reading, row, "error_message");
    } else if (json_is_true(json_object_get(row, "skipped"))) {
        workload->message = field_text(reading, row, "skip_message");
    } else {
        samples_add(reading, &workload->samples, measure);
    }
}

static void add_aggregate(const ReadContext *reading, Workload *workload, const json_t *row,
                          const char *aggregate, Measure measure)
{
    if (text_equal(aggregate, "median") ||
        (text_equal(aggregate, "mean") && workload->samples.count == 0)) {
        LIST_CLEAR(workload->samples);
        samples_add(reading, &workload->samples, measure);
        workload->rounds = (size_t)field_measure(row, "repetitions").value;
    } else if (text_equal(aggregate, "min")) {
        workload->low = measure;
    } else if (text_equal(aggregate, "max")) {
        workload->high = measure;
    }
}

static Case settle(const Benchmark *benchmark)
{
    Case settled = benchmark->measured;
    if (settled.workload.samples.count == 0 && settled.workload.trouble == STATUS_NOT_RUN &&
        benchmark->aggregated.samples.count > 0) {
        settled.workload = benchmark->aggregated;
    }
    return settled;
}

static void read_rows(const ReadContext *reading, const Fields *rows, const Metric *metric)
{
    Arena *arena = reading->arena;
    Names names = names_new(arena);
    LIST_EACH (row, *rows) {
        names_add(&names, field_text(reading, row->value, "name"));
    }
    Names keys = names_new(arena);
    Benchmark *benchmarks = ARENA_ARRAY(arena, Benchmark, rows->count);
    LIST_EACH (row, *rows) {
        const RowRole role = role_of(reading, &names, row->value);
        if (text_equal(role.aggregate, "BigO") || text_equal(role.aggregate, "RMS")) {
            continue;
        }
        /* Two registrations under one name are not repetitions of each other. */
        const char *key = arena_printf(
            arena, "%.0f %s", field_measure(row->value, "family_index").value, role.benchmark);
        Benchmark *benchmark = &benchmarks[names_add(&keys, key)];
        benchmark->measured.name = role.benchmark;
        const Measure measure = measure_of(reading, row->value, metric);
        if (role.aggregate) {
            add_aggregate(reading, &benchmark->aggregated, row->value, role.aggregate, measure);
        } else {
            add_repetition(reading, &benchmark->measured.workload, row->value, measure);
        }
    }
    for (size_t i = 0; i < keys.list.count; i++) {
        LIST_PUSH(arena, reading->suite->cases, settle(&benchmarks[i]));
    }
}

static void read_gbench(const ReadContext *reading)
{
    const json_t *root = reading->document->root;
    const Fields rows = fields_in(reading, root, "benchmarks");
    const Metrics metrics = list_metrics(reading, &rows);
    const Metric *metric = metric_choose(reading, metrics.items, metrics.count);
    if (metric) {
        field_facts(reading, json_object_get(root, "context"), facts, &reading->suite->environment);
        read_rows(reading, &rows, metric);
    }
}

const Format gbench_format = {
    .id = "gbench",
    .kind = "Google Benchmark report",
    .syntax = SYNTAX_JSON,
    .suffixes = {".json"},
    .signature_keys = {"context", "benchmarks", "benchmarks.real_time", "benchmarks.run_type"},
    .read = read_gbench,
};
