#include "base/number.h"
#include "model/caption.h"

#include <string.h>

enum {
    MOST_NAMED = 12,
    LONGEST_METHOD = 400,
    LONGEST_EXACT = 7,
    FULL_SCORE = 100,
};

const char *say_quantity(const TextContext *voice, const Quantity *quantity, double value)
{
    if (!quantity->unit) {
        return number_duration(voice->arena, value);
    }
    return g_strchomp(
        arena_printf(voice->arena, "%s %s", number_amount(voice->arena, value), quantity->unit));
}

static const char *say_valued(const TextContext *voice, Status status, const char *value)
{
    if (!value) {
        return say_status(voice, status);
    }
    return status == STATUS_MEASURED
               ? value
               : PHRASE(voice->wording, "outcome", {"status", say_status(voice, status)},
                        {"value", value});
}

/* A plain number: as it was given if that is short, else rounded. */
static const char *say_number(const TextContext *voice, double value)
{
    const char *exact = text_from_number(voice->arena, value);
    const bool is_short = strlen(exact) <= LONGEST_EXACT && strchr(exact, '.');
    return is_short ? exact : number_amount(voice->arena, value);
}

const char *say_outcome(const TextContext *voice, Status status, Measure value)
{
    if (value.present && status == STATUS_MEASURED) {
        return say_number(voice, value.value);
    }
    const double implied = status == STATUS_PASS ? FULL_SCORE : 0;
    const bool is_news = value.present && (status == STATUS_PARTIAL || value.value != implied);
    return say_valued(voice, status,
                      is_news ? number_short_score(voice->arena, value.value) : NULL);
}

const char *say_timed(const TextContext *voice, const Quantity *quantity, Status status,
                      Measure value)
{
    return say_valued(voice, status,
                      value.present ? say_quantity(voice, quantity, value.value) : NULL);
}

const char *say_range(const TextContext *voice, const Quantity *quantity, const Summary *spread)
{
    if (!spread->median.present || spread->low >= spread->high) {
        return NULL;
    }
    return PHRASE(voice->wording, "range", {"low", say_quantity(voice, quantity, spread->low)},
                  {"high", say_quantity(voice, quantity, spread->high)});
}

const char *say_ratio_heading(const TextContext *voice, const Timetable *table)
{
    return table->baseline
               ? PHRASE(voice->wording, "column.versus", {"name", say_name(voice, table->baseline)})
               : PHRASE(voice->wording, "column.ratio");
}

void caption_add_filter(const TextContext *voice, Caption *caption, const Selection *selection)
{
    if (selection->filter) {
        LIST_PUSH(voice->arena, caption->subtitle,
                  PHRASE(voice->wording, "only.matching",
                         {"pattern", say_name(voice, g_regex_get_pattern(selection->filter))}));
    }
}

const char *say_metric(const TextContext *voice, const TimeCell *cell)
{
    if (!cell->metric.present || !cell->pooled.metric) {
        return NULL;
    }
    GString *unit = g_string_append(arena_string(voice->arena), cell->pooled.metric);
    g_string_replace(unit, "_per_second", "/s", 1);
    g_strdelimit(unit->str, "_", ' ');
    return arena_printf(voice->arena, "%s %s", number_amount(voice->arena, cell->metric.value),
                        unit->str);
}

static const char *say_result(const TextContext *voice, const Timetable *table)
{
    Strings rows = {0};
    LIST_EACH (row, table->rows) {
        Strings values = {0};
        for (size_t i = 0; i < table->columns.count && rows.count < MOST_NAMED; i++) {
            const TimeCell *cell = &row->cells[i];
            const char *value = cell->time.median.present
                                    ? say_quantity(voice, &table->quantity, cell->time.median.value)
                                    : say_status(voice, time_cell_status(cell));
            const char *series = say_name(voice, table->columns.items[i].label);
            LIST_PUSH(voice->arena, values,
                      table->columns.count > 1 ? PHRASE(voice->wording, "result.series",
                                                        {"value", value}, {"name", series})
                                               : value);
        }
        LIST_PUSH(voice->arena, rows,
                  arena_printf(voice->arena, "%s: %s", say_name(voice, row->label),
                               say_list(voice, &values, MOST_NAMED, ", ")));
    }
    return arena_printf(voice->arena, "%s.", say_list(voice, &rows, MOST_NAMED, "; "));
}

/* "Wall time, median and range of 5 runs" */
static const char *say_basis(const TextContext *voice, const Timetable *table)
{
    size_t fewest = SIZE_MAX;
    size_t most = 0;
    bool has_range = false;
    LIST_EACH (row, table->rows) {
        for (const TimeCell *cell = row->cells; cell < row->cells + table->columns.count; cell++) {
            fewest = cell->runs > 0 ? MIN(fewest, cell->runs) : fewest;
            most = MAX(most, cell->runs);
            has_range |= cell->pooled.samples.count > 1 || cell->pooled.low.present;
        }
    }
    const char *runs = number_count(voice->arena, most);
    if (fewest < most) {
        runs = PHRASE(voice->wording, "range", {"low", number_count(voice->arena, fewest)},
                      {"high", runs});
    }
    const char *name =
        table->quantity.name ? table->quantity.name : PHRASE(voice->wording, "perf.wall_time");
    const char *key = has_range  ? "perf.median_and_range"
                      : most > 1 ? "perf.median"
                      : most > 0 ? "perf.single"
                                 : "perf.no_runs";
    char *basis =
        arena_strdup(voice->arena, PHRASE(voice->wording, key, {"quantity", say_name(voice, name)},
                                          {"runs", runs}));
    /* A metric's own name, such as "allocs/op", keeps its case. */
    if (!table->quantity.unit) {
        *basis = g_ascii_toupper(*basis);
    }
    return basis;
}

static void add_methods(const TextContext *voice, Caption *caption, const Timetable *table)
{
    LIST_EACH (each, table->timings) {
        const Timing *timing = *each;
        if (timing->bound.present && !table->is_rebased) {
            const bool passed = timing_is_within_bound(timing);
            Strings *lines = passed ? &caption->notes : &caption->notices;
            LIST_PUSH(voice->arena, *lines,
                      PHRASE(voice->wording, passed ? "gate.passed" : "gate.failed",
                             {"bound", text_from_number(voice->arena, timing->bound.value)}));
        }
        const char *method =
            timing->method ? text_excerpt(voice->arena, timing->method, LONGEST_METHOD) : NULL;
        if (method && !strings_contain(&caption->notes, method)) {
            LIST_PUSH(voice->arena, caption->notes, method);
        }
    }
}

Caption caption_timetable(const TextContext *voice, const Timetable *table)
{
    const bool slowest_first = table->timings.items[0]->slowest_first;
    Caption caption = {
        .title = PHRASE(voice->wording, slowest_first ? "perf.title.slowest" : "perf.title"),
        .result = say_result(voice, table),
    };
    LIST_PUSH(voice->arena, caption.subtitle, say_basis(voice, table));
    if (table->columns.count == 1) {
        LIST_PUSH(voice->arena, caption.subtitle, say_name(voice, table->columns.items[0].label));
    }
    LIST_PUSH(voice->arena, caption.subtitle,
              PHRASE(voice->wording,
                     table->quantity.higher_is_better ? "better.higher" : "better.lower"));
    caption_add_filter(voice, &caption, &table->selection);

    if (table->is_rebased) {
        LIST_PUSH(
            voice->arena, caption.notes,
            PHRASE(voice->wording, "note.baseline", {"name", say_name(voice, table->baseline)}));
    }
    add_methods(voice, &caption, table);
    const char *noun = slowest_first ? "tasks.tests" : "workloads";
    caption_add_hidden(voice, &caption, noun, table->rows.count + table->left_out, table->hidden);
    caption_add_left_out(voice, &caption, noun, table->rows.count, table->left_out);
    caption_add_environments(voice, &caption, &table->environments, &caption.notices);
    if (table->environments.differing.count > 0) {
        LIST_PUSH(voice->arena, caption.notices, PHRASE(voice->wording, "notice.unlike_series"));
    }
    return caption;
}
