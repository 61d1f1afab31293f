#include "formats/metric.h"

#include "formats/stated_value.h"

Metric metric_custom(const char *key)
{
    static const char *const rates[] = {"/s", "/sec", "per_second", "per_sec", "flops"};
    bool is_rate = false;
    for (size_t i = 0; i < G_N_ELEMENTS(rates); i++) {
        is_rate |= text_has_suffix(key, rates[i]);
    }
    return (Metric){key, {key, key, is_rate}};
}

const Metric *metric_choose(const ReadContext *reading, const Metric *metrics, size_t count)
{
    const ReadOptions *options = reading->options;
    reading->used->metric = true;
    reading->used->direction = true;
    Strings keys = {0};
    for (const Metric *metric = metrics; metric < metrics + count; metric++) {
        if (!options->metric || text_equal(options->metric, metric->key)) {
            reading->suite->kind = SUITE_BENCHMARKS;
            reading->suite->quantity = metric->quantity;
            reading->suite->quantity.higher_is_better &= !options->lower_is_better;
            return metric;
        }
        LIST_PUSH(reading->arena, keys, metric->key);
    }
    diagnostics_report(reading->diagnostics, reading->source->name, RULE_UNKNOWN_METRIC,
                       "there is no metric \"%s\"; the file has %s%s", options->metric,
                       strings_join(reading->arena, &keys, ", "),
                       suggestion(reading, options->metric, &keys));
    return NULL;
}
