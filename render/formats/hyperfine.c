/* What `hyperfine --export-json` writes: each command's times, and how it exited. */
#include "formats/fields.h"
#include "formats/metric.h"
#include "formats/stated_value.h"
#include "stats/summary.h"

enum {
    MEDIAN_PLACES = 6
};

static const Metric metrics[] = {
    {"time", {0}},
    {"user", {.name = "mean user time"}},
    {"system", {.name = "mean system time"}},
    {"memory_usage_byte", {.name = "peak memory", .unit = "B"}},
};

/* The member `key` is one number or an array of them. */
static Numbers numbers_in(const ReadContext *reading, const json_t *row, const char *key)
{
    Numbers numbers = {0};
    samples_add(reading, &numbers, field_measure(row, key));
    const Fields elements = fields_in(reading, row, key);
    LIST_EACH (element, elements) {
        if (json_is_number(element->value)) {
            LIST_PUSH(reading->arena, numbers, json_number_value(element->value));
        }
    }
    return numbers;
}

static Workload read_wall_time(const ReadContext *reading, const json_t *row)
{
    const Numbers times = numbers_in(reading, row, "times");
    if (times.count == 0) {
        return (Workload){.samples = numbers_in(reading, row, "median"),
                          .low = field_measure(row, "min"),
                          .high = field_measure(row, "max")};
    }
    const Measure median = summary_of(reading->arena, &times).median;
    stated_check(reading, &(StatedValue){row, "median", median, MEDIAN_PLACES, RULE_PERF_MEDIAN,
                                         "the times give", NULL});
    return (Workload){.samples = times};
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

/* A scan under one --command-name has nothing else to tell its rows apart. */
static const char *parameters_of(const ReadContext *reading, const json_t *row)
{
    const Fields parameters = fields_in(reading, row, "parameters");
    Strings settings = {0};
    LIST_EACH (parameter, parameters) {
        const char *text = json_string_value(parameter->value);
        LIST_PUSH(reading->arena, settings,
                  arena_printf(reading->arena, "%s=%s", parameter->key,
                               text ? text : document_quote(reading->arena, parameter->value)));
    }
    return settings.count > 0 ? strings_join(reading->arena, &settings, ", ") : NULL;
}

static void read_hyperfine(const ReadContext *reading)
{
    const Fields rows = fields_in(reading, reading->document->root, "results");
    Metrics offered = {0};
    for (const Metric *each = metrics; each < metrics + G_N_ELEMENTS(metrics); each++) {
        if (each == metrics ||
            (rows.count > 0 && json_object_get(rows.items[0].value, each->key))) {
            LIST_PUSH(reading->arena, offered, *each);
        }
    }
    const Metric *metric = metric_choose(reading, offered.items, offered.count);
    if (!metric) {
        return;
    }
    LIST_EACH (row, rows) {
        Case command = {
            .name = field_text(reading, row->value, "command"),
            .scope = parameters_of(reading, row->value),
            .workload = read_wall_time(reading, row->value),
        };
        if (metric != offered.items) {
            command.workload = (Workload){.samples = numbers_in(reading, row->value, metric->key)};
        }
        command.workload.message = find_failure(reading, row->value);
        command.workload.trouble = command.workload.message ? STATUS_FAIL : STATUS_NOT_RUN;
        LIST_PUSH(reading->arena, reading->suite->cases, command);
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
