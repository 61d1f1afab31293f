#include "base/names.h"
#include "base/number.h"
#include "views/caption.h"

#include <math.h>
#include <string.h>

enum {
    MOST_NAMED = 12,
    LONGEST_METHOD = 400,
    LONGEST_EXACT = 7,
    MOST_WITH_CENTS = 1000,
    LEAST_FACTOR = 3, /* from here on, that is easier to take in than a percentage */
};

static const char *format_with_unit(const TextContext *context, const char *number,
                                    const char *unit)
{
    if (unit_is_currency(unit)) {
        const int signs = (int)strspn(number, "<>-");
        return arena_printf(context->arena, "%.*s%s%s", signs, number, unit, number + signs);
    }
    /* A sign stands close to its number, and a word apart. */
    return text_is_empty(unit) ? number
                               : arena_printf(context->arena, "%s%s%s", number,
                                              text_equal(unit, "%") ? "" : " ", unit);
}

const char *format_styled(const TextContext *context, const Metric *metric,
                          const NumberStyle *style, double value)
{
    const char *number =
        context->decimals.present
            ? number_fixed(context->arena, style->quantity, value, (int)context->decimals.value)
            : number_styled(context->arena, style, value);
    const bool has_unit = style->quantity == QUANTITY_SECONDS || style->quantity == QUANTITY_BYTES;
    return has_unit || !metric ? number : format_with_unit(context, number, metric->unit);
}

static const char *format_amount_beside(const TextContext *context, Quantity quantity, double value,
                                        double other)
{
    return context->decimals.present
               ? number_fixed(context->arena, quantity, value, (int)context->decimals.value)
               : number_beside(context->arena, quantity, value, other);
}

const char *format_amount(const TextContext *context, Quantity quantity, double value)
{
    return format_amount_beside(context, quantity, value, value);
}

const char *format_quantity_beside(const TextContext *context, const Metric *metric, double value,
                                   double other)
{
    const char *unit = metric_unit(metric);
    if (metric_is_in_seconds(metric)) {
        return format_amount_beside(context, QUANTITY_SECONDS, value, other);
    }
    if (text_equal(metric->unit, UNIT_BYTES)) {
        return format_amount_beside(context, QUANTITY_BYTES, value, other);
    }
    if (text_equal(unit, UNIT_BYTES "/s")) {
        return arena_printf(context->arena, "%s/s",
                            format_amount_beside(context, QUANTITY_BYTES, value, other));
    }
    if (unit_is_currency(metric->unit) && fabs(value) >= 1 && fabs(value) < MOST_WITH_CENTS) {
        return format_with_unit(context, format_score(context, measured(value), 2), metric->unit);
    }
    const bool is_rate = unit && (text_has_suffix(unit, "/s") || text_has_suffix(unit, "/sec"));
    return format_with_unit(
        context,
        format_amount_beside(context, is_rate ? QUANTITY_RATE : QUANTITY_PLAIN, value, other),
        unit);
}

const char *format_quantity(const TextContext *context, const Metric *metric, double value)
{
    return format_quantity_beside(context, metric, value, value);
}

const char *format_factor(const TextContext *context, const Metric *metric, double ratio)
{
    static const char *const keys[2][2] = {{"factor.lower", "factor.higher"},
                                           {"factor.faster", "factor.slower"}};
    const double factor = fmax(ratio, 1 / ratio);
    const char *number = number_amount(context->arena, factor);
    return ratio > 0 && isfinite(factor) && number_tidy(factor) >= LEAST_FACTOR
               ? PHRASE(context->wording, keys[metric && metric_is_time(metric)][ratio > 1],
                        {"factor", number})
               : NULL;
}

static const char *format_valued(const TextContext *context, Status status, const char *value)
{
    if (!value) {
        return format_status(context, status);
    }
    return status == STATUS_MEASURED
               ? value
               : PHRASE(context->wording, "outcome", {"status", format_status(context, status)},
                        {"value", value});
}

/* A plain number: as it was given if that is short, else rounded. */
static const char *format_number(const TextContext *context, double value)
{
    const char *exact = text_from_number(context->arena, value);
    const bool is_short = strlen(exact) <= LONGEST_EXACT && strchr(exact, '.');
    return is_short && !context->decimals.present ? exact
                                                  : format_amount(context, QUANTITY_PLAIN, value);
}

const char *format_outcome(const TextContext *context, Outcome outcome)
{
    const Status status = outcome.status;
    const Measure value = outcome.value;
    if (outcome.is_flaky) {
        return format_valued(context, status, PHRASE(context->wording, "flaky"));
    }
    if (value.present && status == STATUS_MEASURED) {
        return format_number(context, value.value);
    }
    const double implied = status == STATUS_PASS ? FULL_SCORE : 0;
    const bool is_notable = value.present && (status == STATUS_PARTIAL || value.value != implied);
    return format_valued(context, status,
                         is_notable ? number_short_score(context->arena, value.value) : NULL);
}

const char *format_timed(const TextContext *context, const Metric *metric, Status status,
                         Measure value)
{
    return format_valued(context, status,
                         value.present ? format_quantity(context, metric, value.value) : NULL);
}

const char *format_range(const TextContext *context, const Metric *metric, const Summary *summary)
{
    if (!summary->median.present || summary->low >= summary->high) {
        return NULL;
    }
    return format_span(context, format_quantity(context, metric, summary->low),
                       format_quantity(context, metric, summary->high));
}

const char *format_ratio_heading(const TextContext *context, const TimingPivot *pivot)
{
    return pivot->baseline ? PHRASE(context->wording, "column.versus",
                                    {"name", format_name(context, pivot->baseline)})
                           : PHRASE(context->wording, "column.ratio");
}

const char *format_ratio(const TextContext *context, const TimingPivot *pivot, size_t series,
                         Measure ratio)
{
    const char *times = ratio.present ? number_ratio(context->arena, ratio.value) : NULL;
    const char *own = pivot->columns.items[series].runs.items[0]->baseline;
    return times && own && !pivot->baseline
               ? PHRASE(context->wording, "perf.ratio_to", {"ratio", times},
                        {"name", format_name(context, own)})
               : times;
}

/* A negative lookaround spells out the very names that are not to be shown. */
void caption_add_filter(const TextContext *context, Caption *caption, const Selection *selection)
{
    if (!selection->filter) {
        return;
    }
    const char *pattern = g_regex_get_pattern(selection->filter);
    LIST_PUSH(context->arena, caption->subtitle,
              strstr(pattern, "(?!") || strstr(pattern, "(?<!")
                  ? PHRASE(context->wording, "only.filtered")
                  : PHRASE(context->wording, "only.matching",
                           {"pattern", format_name(context, pattern)}));
}

const char *format_secondary(const TextContext *context, const TimingCell *cell)
{
    const Measure value = cell->secondary.summary.median;
    if (!value.present) {
        return NULL;
    }
    GString *unit = g_string_append(arena_string(context->arena), cell->secondary_metric->id);
    text_replace(unit, "_per_second", "/s");
    g_strdelimit(unit->str, "_", ' ');
    return arena_printf(context->arena, "%s %s", number_amount(context->arena, value.value),
                        unit->str);
}

static const char *format_medians(const TextContext *context, const TimingPivot *pivot,
                                  const TimingCell *cell)
{
    Strings values = {0};
    for (size_t i = 0; i < pivot->metrics.count; i++) {
        const Measure median = cell->metrics[i].summary.median;
        LIST_PUSH(context->arena, values,
                  median.present ? format_quantity(context, pivot->metrics.items[i], median.value)
                                 : format_status(context, pooled_status(&cell->metrics[i])));
    }
    return format_list(context, &values, MOST_NAMED, " / ");
}

static const char *format_result(const TextContext *context, const TimingPivot *pivot)
{
    Strings rows = {0};
    LIST_EACH (row, pivot->rows) {
        Strings values = {0};
        for (size_t i = 0; i < pivot->columns.count && rows.count < MOST_NAMED; i++) {
            const char *value = format_medians(context, pivot, &row->cells[i]);
            const char *series = format_name(context, pivot->columns.items[i].label);
            LIST_PUSH(context->arena, values,
                      pivot->columns.count > 1 ? PHRASE(context->wording, "result.series",
                                                        {"value", value}, {"name", series})
                                               : value);
        }
        LIST_PUSH(context->arena, rows,
                  arena_printf(context->arena, "%s: %s", format_name(context, row->label),
                               format_list(context, &values, MOST_NAMED, ", ")));
    }
    return arena_printf(context->arena, "%s.", format_list(context, &rows, MOST_NAMED, "; "));
}

/* "Wall time, median and range of 5 runs" */
static const char *format_basis(const TextContext *context, const TimingPivot *pivot)
{
    size_t fewest = SIZE_MAX;
    size_t most = 0;
    bool has_range = false;
    bool has_samples = false;
    LIST_EACH (row, pivot->rows) {
        for (size_t i = 0; i < pivot->columns.count; i++) {
            const Pooled *cell = row->cells[i].metrics;
            fewest = cell->runs > 0 ? MIN(fewest, cell->runs) : fewest;
            most = MAX(most, cell->runs);
            has_range |= cell->samples.count > 1 || cell->low.present;
            has_samples |= cell->samples.count > 1;
        }
    }
    bool is_as_stated = has_range && !has_samples;
    LIST_EACH (report, pivot->reports) {
        is_as_stated &= (*report)->has_own_intervals || most == 1;
    }
    is_as_stated |= has_range && pivot->metrics.items[0]->is_stated;
    const char *runs = number_count(context->arena, most);
    if (fewest < most) {
        runs = format_span(context, number_count(context->arena, fewest), runs);
    }
    const char *key = is_as_stated ? "perf.as_stated"
                      : has_range  ? "perf.median_and_range"
                      : most > 1   ? "perf.median"
                      : most > 0   ? "perf.single"
                                   : "perf.no_runs";
    char *basis = arena_strdup(context->arena,
                               PHRASE(context->wording, key,
                                      {"quantity", format_metrics(context, &pivot->metrics, " / ")},
                                      {"runs", runs}));
    /* A metric's own name, such as "allocs/op", keeps its case. */
    const Metric *first = pivot->metrics.count > 0 ? pivot->metrics.items[0] : NULL;
    if (first && metric_is_in_seconds(first) &&
        !text_equal(format_metric(context, first), first->id)) {
        *basis = g_ascii_toupper(*basis);
    }
    return basis;
}

/* What a report says of its own series names them, if the chart has others too. */
static const char *attribute(const TextContext *context, const TimingPivot *pivot,
                             const Reports *reports, const char *text)
{
    Strings names = {0};
    LIST_EACH (column, pivot->columns) {
        bool is_theirs = false;
        LIST_EACH (run, column->runs) {
            LIST_EACH (report, *reports) {
                is_theirs |= (*run)->report == *report;
            }
        }
        if (is_theirs) {
            LIST_PUSH(context->arena, names, format_name(context, column->label));
        }
    }
    return names.count == pivot->columns.count || names.count == 0
               ? text
               : PHRASE(context->wording, "note.only_of",
                        {"names", format_list(context, &names, MOST_NAMED, ", ")}, {"note", text});
}

static void add_methods(const TextContext *context, Caption *caption, const TimingPivot *pivot)
{
    Arena *arena = context->arena;
    Names methods = names_new(arena);
    Reports *stating = ARENA_ARRAY(arena, Reports, pivot->reports.count);
    LIST_EACH (each, pivot->reports) {
        const Report *report = *each;
        if (report->bound.present && !pivot->is_rebased) {
            const bool passed = !report_beyond_bound(report);
            const char *verdict = PHRASE(context->wording, passed ? "gate.passed" : "gate.failed",
                                         {"bound", text_from_number(arena, report->bound.value)});
            Strings *lines = passed ? &caption->notes : &caption->notices;
            LIST_PUSH(arena, *lines,
                      attribute(context, pivot, &(Reports){each, .count = 1}, verdict));
        }
        if (report->method) {
            Reports *same = &stating[names_add(&methods, report->method)];
            LIST_PUSH(arena, *same, report);
        }
    }
    for (size_t i = 0; i < methods.list.count; i++) {
        const char *method = text_excerpt(arena, methods.list.items[i], LONGEST_METHOD);
        LIST_PUSH(arena, caption->notes, attribute(context, pivot, &stating[i], method));
    }
}

void caption_add_without(const TextContext *context, Caption *caption, const char *parameter,
                         size_t count)
{
    if (count > 0) {
        PUSH_PHRASE(context, &caption->notices, "curves.without",
                    {"count", number_count(context->arena, count)},
                    {"parameter", format_name(context, parameter)});
    }
}

Caption caption_timings(const TextContext *context, const TimingPivot *pivot)
{

    Caption caption = {
        .title = PHRASE(context->wording, pivot->is_of_tests ? "perf.title.slowest" : "perf.title"),
        .result = format_result(context, pivot),
    };
    LIST_PUSH(context->arena, caption.subtitle, format_basis(context, pivot));
    if (pivot->columns.count == 1) {
        LIST_PUSH(context->arena, caption.subtitle,
                  format_name(context, pivot->columns.items[0].label));
    }
    if (pivot->metrics.count == 1) {
        LIST_PUSH(context->arena, caption.subtitle,
                  format_direction(context, pivot->metrics.items[0]->better));
    }
    caption_add_filter(context, &caption, &pivot->selection);

    if (pivot->is_rebased) {
        PUSH_PHRASE(context, &caption.notes, "note.baseline",
                    {"name", format_name(context, pivot->baseline)});
    }
    caption_add_without(context, &caption, pivot->selection.series, pivot->without_series);
    add_methods(context, &caption, pivot);
    const char *noun = pivot->is_of_tests ? "tasks.tests" : "workloads";
    caption_add_omissions(context, &caption, noun, pivot->rows.count, pivot->left_out,
                          pivot->hidden);
    caption_add_environments(context, &caption, &pivot->environments, &caption.notices);
    if (pivot->environments.differing.count > 0) {
        PUSH_PHRASE(context, &caption.notices, "notice.unlike_series");
    }
    return caption;
}
