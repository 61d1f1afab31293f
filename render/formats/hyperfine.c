/* What `hyperfine --export-json` writes: each command's times, and how it exited. */
#include "formats/fields.h"
#include "formats/stated_value.h"
#include "stats/summary.h"

enum {
    MEDIAN_PLACES = 6
};

static const Metric wall_time = METRIC_WALL_TIME("time");
static const Metric others[] = {
    {"user", "mean user time", .unit = UNIT_SECONDS, .is_statistic = true},
    {"system", "mean system time", .unit = UNIT_SECONDS, .is_statistic = true},
    {"memory_usage_byte", "peak memory", .unit = UNIT_BYTES},
};

/* The member `key` is one number or an array of them. */
static void add_samples(const ReadContext *reading, Result *result, const json_t *row,
                        const char *key, const Metric *metric)
{
    add_sample(reading, result, metric, field_measure(row, key));
    const Fields elements = fields_in(reading, row, key);
    LIST_EACH (element, elements) {
        if (json_is_number(element->value)) {
            add_sample(reading, result, metric, measured(json_number_value(element->value)));
        }
    }
}

static void read_wall_time(const ReadContext *reading, Result *result, const json_t *row)
{
    const Metric *metric = add_metric(reading, wall_time);
    add_samples(reading, result, row, "times", metric);
    Value *value = find_or_add_value(reading, result, metric);
    if (!value->estimate.present) {
        add_samples(reading, result, row, "median", metric);
        value->low = field_measure(row, "min");
        value->high = field_measure(row, "max");
        return;
    }
    const Measure median =
        value->samples.count ? summary_of(reading->arena, &value->samples).median : value->estimate;
    stated_check(reading, &(StatedValue){row, "median", median, MEDIAN_PLACES, RULE_PERF_MEDIAN,
                                         "the times give", NULL});
}

/* NULL if every run exited with 0. */
static const char *find_failure(const ReadContext *reading, const json_t *row)
{
    const Fields codes = fields_in(reading, row, "exit_codes");
    LIST_EACH (code, codes) {
        if (json_is_null(code->value)) {
            return "killed by a signal";
        }
        if (json_number_value(code->value) != 0) {
            return arena_printf(reading->arena, "exit code %.0f", json_number_value(code->value));
        }
    }
    return NULL;
}

/* A scan under one --command-name has only its parameters to tell its rows apart. */
static Task task_of(const ReadContext *reading, const json_t *row)
{
    Task task = {field_text(reading, row, "command"),
                 .parameters = field_members(reading, row, "parameters")};
    Strings settings = {0};
    LIST_EACH (parameter, task.parameters) {
        LIST_PUSH(reading->arena, settings,
                  arena_printf(reading->arena, "%s=%s", parameter->name, parameter->value));
    }
    task.scope = settings.count > 0 ? strings_join(reading->arena, &settings, ", ") : NULL;
    return task;
}

static void read_hyperfine(const ReadContext *reading)
{
    Run *run = add_run(reading, (Run){.kind = RUN_BENCHMARKS});
    const Fields rows = fields_in(reading, reading->document->root, "results");
    LIST_EACH (row, rows) {
        const char *failure = find_failure(reading, row->value);
        Result *result = add_result(reading, run, task_of(reading, row->value),
                                    failure ? STATUS_FAIL : STATUS_NOT_RUN);
        result->message = failure;
        read_wall_time(reading, result, row->value);
        for (const Metric *other = others; other < others + G_N_ELEMENTS(others); other++) {
            if (json_object_get(row->value, other->id)) {
                add_samples(reading, result, row->value, other->id, add_metric(reading, *other));
            }
        }
    }
}

const Format hyperfine_format = {
    .id = "hyperfine",
    .kind = "hyperfine export",
    .syntax = SYNTAX_JSON,
    .suffixes = {".json"},
    .signature_keys = {"results.command", "results.mean", "results.median", "results.times"},
    .read = read_hyperfine,
};
