#include "tools/thresholds.h"

#include "base/number.h"
#include "syntax/json_location.h"

#include <string.h>

#define MOST_PERCENT 1000000
#define WANTED "a percentage from 0 to " G_STRINGIFY(MOST_PERCENT) ", such as 5, 2.5%% or B/op=0"

static bool parse(Arena *arena, const char *typed, MetricThreshold *threshold)
{
    const char *equals = strrchr(typed, '=');
    const char *number = equals ? equals + 1 : typed;
    char *end = NULL;
    const double percent = g_ascii_strtod(number, &end);
    threshold->metric = equals ? arena_strndup(arena, typed, (size_t)(equals - typed)) : NULL;
    threshold->share = number_tidy(percent / 100);
    return end != number && (!*end || text_equal(end, "%")) && percent >= 0 &&
           percent <= MOST_PERCENT && equals != typed;
}

bool threshold_add(Arena *arena, MetricThresholds *thresholds, const char *typed,
                   Diagnostics *diagnostics)
{
    MetricThreshold threshold = {0};
    if (!parse(arena, typed, &threshold)) {
        diagnostics_report(diagnostics, NULL, RULE_USAGE,
                           "--threshold takes " WANTED ", not \"%s\"", typed);
        return false;
    }
    LIST_EACH (earlier, *thresholds) {
        if (text_equal(earlier->metric, threshold.metric)) {
            diagnostics_report(diagnostics, NULL, RULE_OPTION_UNUSED,
                               "--threshold %s replaces an earlier one", typed);
        }
    }
    LIST_PUSH(arena, *thresholds, threshold);
    return true;
}

static void add_member(Arena *arena, MetricThresholds *thresholds, const Document *config,
                       const json_t *object, const char *key)
{
    g_autoptr(GError) error = NULL;
    MetricThreshold threshold = {.pattern = arena_adopt(arena, g_regex_new(key, 0, 0, &error),
                                                        (GDestroyNotify)g_regex_unref)};
    if (error) {
        location_report(config, location_key(object, key), RULE_VALUE_FORMAT,
                        "expected a regular expression: %s", error->message);
        return;
    }
    const json_t *value = json_object_get(object, key);
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const json_t *one = json_is_array(value) ? json_array_get(value, i) : value;
        const char *typed = json_is_number(one) ? text_from_number(arena, json_number_value(one))
                                                : json_string_value(one);
        if (typed && parse(arena, typed, &threshold)) {
            LIST_PUSH(arena, *thresholds, threshold);
        } else {
            location_report(config, location_member(object, key), RULE_VALUE_FORMAT,
                            "expected " WANTED);
        }
    }
}

bool thresholds_add_of_config(Arena *arena, MetricThresholds *thresholds, const Document *config,
                              Diagnostics *diagnostics)
{
    json_t *object = config ? json_object_get(config->root, "thresholds") : NULL;
    const size_t errors = diagnostics_errors(diagnostics);
    if (!object) {
        return true;
    }
    Document reported = *config;
    reported.diagnostics = diagnostics;
    if (!json_is_object(object)) {
        location_report(&reported, location_member(config->root, "thresholds"), RULE_VALUE_TYPE,
                        "expected an object such as {\"^BenchmarkDisk\": \"25%%\"}");
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        add_member(arena, thresholds, &reported, object, key);
    }
    return diagnostics_errors(diagnostics) == errors;
}
