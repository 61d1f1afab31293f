/* A perf A/B report: samples for several configurations, with their medians and ratios. */
#include "base/number.h"
#include "formats/fields.h"
#include "formats/stated_value.h"
#include "stats/summary.h"

enum {
    MEDIAN_PLACES = 1,
    RATIO_PLACES = 2
};

static const char ratios_prefix[] = "ratios_to_";

/* Of one series, in milliseconds. */
typedef struct {
    Names ids;
    LIST(Measure) values; /* numbered as the ids are */
} Medians;

typedef struct {
    const ReadContext *reading;
    Timing *timing;
    Environment environment;
    Names configurations;  /* numbered as the series are */
    LIST(Medians) medians; /* one for each series */
    Names ratio_keys;
    Strings baselines; /* numbered as the keys that spell them are */
} Study;

static void add_configuration(Study *study, const Series *series, Names ids)
{
    Arena *arena = study->reading->arena;
    Medians medians = {.ids = ids};
    LIST_EACH (workload, series->workloads) {
        const Measure median = summary_of(arena, &workload->samples).median;
        LIST_PUSH(arena, medians.values,
                  median.present ? measured(number_tidy(median.value * 1000)) : median);
    }
    names_add(&study->configurations, series->name);
    LIST_PUSH(arena, study->medians, medians);
    LIST_PUSH(arena, study->timing->series, *series);

    char *key = arena_printf(arena, "%s%s", ratios_prefix, series->name);
    if (names_add(&study->ratio_keys, g_strdelimit(key, ".", '_')) == study->baselines.count) {
        LIST_PUSH(arena, study->baselines, series->name);
    }
}

static void read_series(Study *study, const Field *configuration)
{
    const ReadContext *reading = study->reading;
    Series series = {
        .name = configuration->key,
        .file = reading->document->source->name,
        .environment = study->environment,
    };
    Names ids = names_new(reading->arena);
    const Fields rounds = fields_of(reading, configuration->value);
    LIST_EACH (round, rounds) {
        const Fields times = fields_of(reading, round->value);
        LIST_EACH (time, times) {
            const size_t number = names_add(&ids, time->key);
            if (number == series.workloads.count) {
                LIST_PUSH(reading->arena, series.workloads, (Workload){.id = time->key});
            }
            samples_add(reading, &series.workloads.items[number].samples,
                        field_seconds(round->value, time->key));
        }
    }
    add_configuration(study, &series, ids);
}

/* Absent if the runs have no such sample. */
static Measure median_ms(const Study *study, const char *configuration, const char *workload)
{
    size_t series = 0;
    size_t number = 0;
    if (!names_find(&study->configurations, configuration, &series) ||
        !names_find(&study->medians.items[series].ids, workload, &number)) {
        return unmeasured();
    }
    g_assert(study->medians.items && study->medians.items[series].values.items);
    return study->medians.items[series].values.items[number];
}

static Measure divide(Measure dividend, Measure divisor)
{
    return dividend.present && divisor.present && divisor.value > 0
               ? measured(number_tidy(dividend.value / divisor.value))
               : unmeasured();
}

static Measure ratio(const Study *study, const char *configuration, const char *baseline,
                     const char *workload)
{
    return divide(median_ms(study, configuration, workload), median_ms(study, baseline, workload));
}

static void check_medians(const Study *study)
{
    const ReadContext *reading = study->reading;
    const Fields configurations = fields_in(reading, reading->document->root, "medians_ms");
    LIST_EACH (configuration, configurations) {
        const Fields medians = fields_of(reading, configuration->value);
        LIST_EACH (median, medians) {
            stated_check(reading,
                         &(StatedValue){configuration->value, median->key,
                                        median_ms(study, configuration->key, median->key),
                                        MEDIAN_PLACES, RULE_PERF_MEDIAN, "the runs give", NULL});
        }
    }
}

/* A ratio may come from the exact medians, or from the rounded ones that the report states. */
static void check_ratio(const Study *study, const Field *configuration, const char *baseline,
                        const char *workload)
{
    const json_t *medians = json_object_get(study->reading->document->root, "medians_ms");
    const Measure from_stated =
        divide(field_measure(json_object_get(medians, configuration->key), workload),
               field_measure(json_object_get(medians, baseline), workload));
    StatedValue claim = {configuration->value, workload,        from_stated, RATIO_PLACES,
                         RULE_PERF_RATIO,      "the runs give", NULL};
    if (!from_stated.present || !stated_holds(study->reading, &claim)) {
        claim.exact = ratio(study, configuration->key, baseline, workload);
        stated_check(study->reading, &claim);
    }
}

/* Returns the baseline that the key spells, or NULL. */
static const char *check_ratios(const Study *study, const Field *ratios)
{
    const ReadContext *reading = study->reading;
    size_t number = 0;
    if (!names_find(&study->ratio_keys, ratios->key, &number)) {
        location_report(reading->document, location_key(reading->document->root, ratios->key),
                        RULE_PERF_BASELINE, "the key names no configuration in \"runs\"%s",
                        suggestion(reading, ratios->key, &study->ratio_keys.list));
        return NULL;
    }
    g_assert(study->baselines.items);
    const char *baseline = study->baselines.items[number];
    const Fields configurations = fields_of(reading, ratios->value);
    LIST_EACH (configuration, configurations) {
        const Fields workloads = fields_of(reading, configuration->value);
        LIST_EACH (workload, workloads) {
            check_ratio(study, configuration, baseline, workload->key);
        }
    }
    return baseline;
}

static int compare_baseline_first(const Series *left, const Series *right)
{
    return (left->baseline != NULL) - (right->baseline != NULL);
}

static void relate_to(const Study *study, const char *baseline)
{
    LIST_EACH (series, study->timing->series) {
        if (text_equal(series->name, baseline)) {
            continue;
        }
        series->baseline = baseline;
        LIST_EACH (workload, series->workloads) {
            workload->ratio = ratio(study, series->name, baseline, workload->id);
        }
    }
    LIST_SORT(study->timing->series, compare_baseline_first);
}

static void read_perf_ab(const ReadContext *reading)
{
    const json_t *root = reading->document->root;
    Study study = {
        .reading = reading,
        .timing = ARENA_NEW(reading->arena, Timing),
        .environment = field_environment(reading, root),
        .configurations = names_new(reading->arena),
        .ratio_keys = names_new(reading->arena),
    };
    study.timing->method = field_text(reading, root, "method");
    const Fields configurations = fields_in(reading, root, "runs");
    LIST_EACH (configuration, configurations) {
        read_series(&study, configuration);
    }
    check_medians(&study);

    const char *baseline = NULL;
    const Fields members = fields_of(reading, root);
    LIST_EACH (member, members) {
        if (g_str_has_prefix(member->key, ratios_prefix)) {
            const char *named = check_ratios(&study, member);
            baseline = baseline ? baseline : named;
        }
    }
    if (baseline) {
        relate_to(&study, baseline);
    }
    reading->report->timing = study.timing;
}

const Format perf_ab_format = {
    .id = "perf-ab",
    .kind = "perf A/B report",
    .syntax = SYNTAX_JSON,
    .suffixes = {".json"},
    .version = "perf-ab/1.0",
    .signature_keys = {"runs", "medians_ms"},
    .read = read_perf_ab,
};
