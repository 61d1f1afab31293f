#include "formats/log_values.h"

#include "base/number.h"
#include "base/timestamp.h"

#include <math.h>
#include <string.h>

/* Harnesses pick a prefix to suit each number, so it changes from one run to the next. */
// clang-format off
static const Unit scaled_units[] = {
    {"m", UNIT_SECONDS, 60},
    {"elem/s", "items/s", 1}, {"Kelem/s", "items/s", 1e3}, {"Melem/s", "items/s", 1e6},
    {"Gelem/s", "items/s", 1e9},
    {"Kb/s", "b/s", 1e3}, {"Mb/s", "b/s", 1e6}, {"Gb/s", "b/s", 1e9},
};
// clang-format on

/* What a number measures that has only its unit to go by. */
static const Metric by_unit[] = {
    METRIC_WALL_TIME("time"),
    {"bytes_per_second", "byte throughput", "B/s", .better = BETTER_HIGHER},
    {"items_per_second", "item throughput", "items/s", .better = BETTER_HIGHER},
    {"bytes", "size", UNIT_BYTES, .basis = KNOWN_BY_UNIT},
};

/* A unit that is not known is its own base. */
static Unit unit_of(Arena *arena, const char *text)
{
    if (text_is_empty(text)) {
        return (Unit){.factor = 1};
    }
    for (const Unit *unit = scaled_units; unit < scaled_units + G_N_ELEMENTS(scaled_units);
         unit++) {
        if (text_equal(text, unit->symbol)) {
            return *unit;
        }
    }
    const char *per = text + strcspn(text, "/");
    const Unit *known = unit_named(arena_strndup(arena, text, (size_t)(per - text)));
    if (known && (!*per || text_equal(per, "/op") || text_equal(per, "/iter"))) {
        return *known;
    }
    return known && text_has_prefix(per - 1, "B/") && strchr(known->symbol, 'B') &&
                   (text_equal(per, "/s") || text_equal(per, "/sec"))
               ? (Unit){text, "B/s", known->factor}
               : (Unit){text, text, 1};
}

static Metric describe_metric(const LogReader *log, const char *name, const char *unit)
{
    for (size_t i = 0; !name && i < G_N_ELEMENTS(by_unit); i++) {
        if (text_equal(unit, by_unit[i].unit)) {
            return by_unit[i];
        }
    }
    const char *id = name ? name : unit ? unit : "value";
    const Metric *known = find_metric(log->reading, id);
    return known && text_equal(known->unit, unit) ? *known : metric_infer(id, unit, BETTER_LOWER);
}

static Metric *metric_of(const LogReader *log, const char *name, const char *unit)
{
    Metric wanted = describe_metric(log, text_is_empty(name) ? NULL : name, unit);
    if (log->holds_costs && wanted.basis == KNOWN_BY_GUESS) {
        wanted.basis = KNOWN_AS_STATED;
    }
    Metric *metric = add_metric(log->reading, wanted);
    while (!text_equal(metric->unit, unit)) {
        wanted.id = arena_printf(log->arena, "%s (%s)", wanted.id, unit ? unit : "no unit");
        metric = add_metric(log->reading, wanted);
    }
    return metric;
}

Result *log_result(const LogReader *log, const char *name)
{
    return find_or_add_result(log->reading, log->run, (TaskFields){name, .scope = log->scope});
}

static Measure to_base(const Unit *unit, Measure measure)
{
    const double value = measure.present ? unit_to_base(unit, measure.value) : 0;
    return measure.present && isfinite(value) ? measured(value) : unmeasured();
}

Metric *log_add_sample(const LogReader *log, Result *result, const char *metric, const char *unit,
                       Measure sample)
{
    const Unit scale = unit_of(log->arena, unit);
    Metric *own = metric_of(log, metric, scale.base);
    add_sample(log->reading, result, own, to_base(&scale, sample));
    return own;
}

/* For `side` -1 and 1, the low or high group, or else the value less or plus its spread. */
static Measure find_end(LogReader *log, const char *unit, double value, int side)
{
    const char *group = side < 0 ? "low" : "high";
    const char *own_unit = log_group(log, side < 0 ? "low_unit" : "high_unit");
    const Unit scale = unit_of(log->arena, own_unit ? own_unit : unit);
    const Measure spread = log_number(log, "spread");
    if (!spread.present) {
        return to_base(&scale, log_number(log, group));
    }
    const bool is_share = text_has_suffix(log_group(log, "spread"), "%") && !text_equal(unit, "%");
    const double end = value + side * fabs(is_share ? value * spread.value / 100 : spread.value);
    return to_base(&scale, measured(number_tidy(value >= 0 ? MAX(end, 0) : end)));
}

static void widen(Measure *end, Measure stated, int side)
{
    if (stated.present && (!end->present || COMPARE(stated.value, end->value) == side)) {
        *end = stated;
    }
}

Metric *log_add_value(LogReader *log, Result *result, const char *metric)
{
    const char *text = log_group(log, "value");
    const Measure duration = timestamp_parse_duration(text);
    const Measure sample = duration.present ? duration : log_number(log, "value");
    const char *unit = duration.present ? UNIT_SECONDS : log_group(log, "unit");
    if (sample.present && text_is_empty(unit)) {
        unit = locale_number_parse(text).unit;
    }
    Metric *own = log_add_sample(log, result, metric, unit, sample);
    if (sample.present) {
        ValueDetails *details = add_details(log->reading, result_add_value(result, own));
        widen(&details->low, find_end(log, unit, sample.value, -1), -1);
        widen(&details->high, find_end(log, unit, sample.value, 1), 1);
        log->reading->report->has_own_intervals |= details->low.present;
        const double count = log_number(log, "count").value;
        details->count = details->samples.count > 0 ? 0 : (size_t)CLAMP(count, 0, G_MAXINT32);
    }
    return own;
}

void log_settle_metrics(const ReadContext *reading, const char *id)
{
    if (reading->report->metrics.count == 0 && reading->report->tasks.count > 0) {
        add_metric(reading, by_unit[0]);
    }
    Metric **metrics = reading->report->metrics.items;
    for (size_t i = reading->report->metrics.count; i > 1; i--) {
        if (text_equal(metrics[i - 1]->id, id)) {
            Metric *preferred = metrics[i - 1];
            metrics[i - 1] = metrics[i - 2];
            metrics[i - 2] = preferred;
        }
    }
}
