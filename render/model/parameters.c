#include "model/parameters.h"

#include "base/names.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_LISTING = 200
};

/* A value as a word of its own, perhaps after its key, with the separator before or after it. */
static GRegex *token_pattern(Arena *arena, const char *key, const char *value)
{
    const char *token = arena_printf(arena, "(?<![[:alnum:].])(%s[=:] ?)?%s(?![[:alnum:].])",
                                     arena_take(arena, g_regex_escape_string(key, -1)),
                                     arena_take(arena, g_regex_escape_string(value, -1)));
    const char *pattern =
        arena_printf(arena, " ?[(\\[]%s[)\\]]|(?<=[(\\[])%s(, |[-,])|(, |[-/_,])%s|^%s(, |$)",
                     token, token, token, token);
    return arena_adopt(arena, g_regex_new(pattern, G_REGEX_RAW, 0, NULL),
                       (GDestroyNotify)g_regex_unref);
}

const char *parameters_strip(Arena *arena, const char *name, const Facts *parameters,
                             const char *parameter)
{
    const char *value = facts_lookup(parameters, parameter);
    GString *stripped = g_string_append(arena_string(arena), name);
    Arena *scratch = arena_new();
    GRegex *pattern = *value ? token_pattern(scratch, parameter, value) : NULL;
    GMatchInfo *match = NULL;
    int span[2] = {-1, -1};
    bool has_key = false;
    for (bool found = pattern && g_regex_match(pattern, name, 0, &match); found && !has_key;
         found = g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &span[0], &span[1]);
        has_key = g_strstr_len(name + span[0], span[1] - span[0], parameter) != NULL;
    }
    g_match_info_free(match);
    const char *last = *value ? g_strrstr(name, value) : NULL;
    if (span[0] >= 0) {
        g_string_erase(stripped, span[0], span[1] - span[0]);
    } else if (last) {
        /* In a command, it may stand anywhere. */
        g_string_erase(stripped, last - name, (gssize)strlen(value));
        g_string_insert(stripped, last - name, arena_printf(scratch, "{%s}", parameter));
    }
    arena_drop(scratch);
    return stripped->str;
}

static bool check_known(Arena *arena, const TimingPivot *pivot, const char *flag,
                        const char *parameter, Diagnostics *diagnostics)
{
    Names known = names_new(arena);
    LIST_EACH (row, pivot->rows) {
        LIST_EACH (fact, row->parameters) {
            names_add(&known, fact->name);
        }
    }
    const bool is_known = names_find(&known, parameter, NULL);
    if (!is_known) {
        diagnostics_report(
            diagnostics, NULL, RULE_UNKNOWN_PARAMETER,
            "--%s \"%s\" is no parameter here; the workloads have %s", flag, parameter,
            known.list.count > 0
                ? text_excerpt(arena, strings_join(arena, &known.list, ", "), LONGEST_LISTING)
                : "none");
    }
    return is_known;
}

static bool report_clash(const char *flag, const char *parameter, const TimingRow *row,
                         Diagnostics *diagnostics)
{
    diagnostics_report(diagnostics, NULL, RULE_UNKNOWN_PARAMETER,
                       "--%s %s cannot tell \"%s\" from another workload with the same %s", flag,
                       parameter, row->id, parameter);
    return false;
}

static TimingRow row_without(Arena *arena, const TimingRow *row, const char *parameter)
{
    TimingRow stem = {parameters_strip(arena, row->id, &row->parameters, parameter),
                      .label = parameters_strip(arena, row->label, &row->parameters, parameter)};
    LIST_EACH (fact, row->parameters) {
        if (!text_equal(fact->name, parameter)) {
            LIST_PUSH(arena, stem.parameters, *fact);
        }
    }
    return stem;
}

static void split_columns(Arena *arena, TimingPivot *pivot, const Strings *values)
{
    const TimingColumn *columns = pivot->columns.items;
    const size_t count = pivot->columns.count;
    LIST_CLEAR(pivot->columns);
    for (size_t i = 0; i < count * values->count; i++) {
        TimingColumn column = columns[i % count];
        const char *value = values->items[i / count];
        column.label = count > 1 ? arena_printf(arena, "%s (%s)", value, column.label) : value;
        LIST_PUSH(arena, pivot->columns, column);
    }
}

bool parameters_to_series(Arena *arena, TimingPivot *pivot, Diagnostics *diagnostics)
{
    const char *parameter = pivot->selection.series;
    if (!check_known(arena, pivot, "series", parameter, diagnostics)) {
        return false;
    }
    Names values = names_new(arena);
    LIST_EACH (row, pivot->rows) {
        const char *value = facts_lookup(&row->parameters, parameter);
        pivot->without_series += !value;
        if (value) {
            names_add(&values, value);
        }
    }
    const size_t width = pivot->columns.count;
    Pooled *nothing = ARENA_ARRAY(arena, Pooled, pivot->metrics.count);
    split_columns(arena, pivot, &values.list);
    const TimingPivot before = *pivot;
    LIST_CLEAR(pivot->rows);
    Names ids = names_new(arena);
    LIST_EACH (row, before.rows) {
        const char *value = facts_lookup(&row->parameters, parameter);
        if (!value) {
            continue;
        }
        TimingRow stem = row_without(arena, row, parameter);
        const size_t number = names_add(&ids, stem.id);
        if (number >= pivot->rows.count) {
            stem.cells = ARENA_ARRAY(arena, TimingCell, pivot->columns.count);
            for (size_t i = 0; i < pivot->columns.count; i++) {
                stem.cells[i].metrics = nothing;
            }
            LIST_PUSH(arena, pivot->rows, stem);
        }
        TimingCell *cells = &pivot->rows.items[number].cells[names_add(&values, value) * width];
        if (cells->metrics != nothing) {
            return report_clash("series", parameter, row, diagnostics);
        }
        memcpy(cells, row->cells, width * sizeof *cells);
    }
    return true;
}

/* "4096", "1e6", or with a multiple: "64K", "1MiB". */
static Measure parse_size(const char *text)
{
    static const char multiples[] = "KMGT";
    char *end = NULL;
    const double count = g_ascii_strtod(text, &end);
    const Unit *unit = unit_named(end + strspn(end, " "));
    const char *multiple = *end && !end[1] ? strchr(multiples, g_ascii_toupper(*end)) : NULL;
    const double size = multiple ? count * pow(1000, (double)(multiple - multiples + 1))
                        : unit   ? unit_to_base(unit, count)
                                 : count;
    return end > text && (!*end || multiple || unit) && isfinite(size) ? measured(size)
                                                                       : unmeasured();
}

static int compare_points(const CurvePoint *left, const CurvePoint *right)
{
    return COMPARE(left->x, right->x);
}

static int compare_numbers(const double *left, const double *right)
{
    return COMPARE(*left, *right);
}

static bool has_result(const TimingPivot *pivot, const TimingCell *cell)
{
    bool has = cell->metrics->failure != STATUS_NOT_RUN || cell->metrics->message;
    for (size_t i = 0; i < pivot->metrics.count; i++) {
        has |= cell->metrics[i].runs > 0;
    }
    return has;
}

static void add_points(Arena *arena, Curves *curves, Names *keys, const TimingPivot *pivot,
                       CurvePoint point)
{
    const char *workload =
        parameters_strip(arena, point.row->id, &point.row->parameters, pivot->selection.x);
    for (size_t i = 0; i < pivot->columns.count; i++) {
        const char *series = pivot->columns.items[i].label;
        point.cell = &point.row->cells[i];
        if (has_result(pivot, point.cell)) {
            const size_t number = names_add(keys, arena_printf(arena, "%zu %s", i, workload));
            if (number == curves->list.count) {
                LIST_PUSH(arena, curves->list, (Curve){.workload = workload, .series = series});
            }
            LIST_PUSH(arena, curves->list.items[number].points, point);
        }
    }
}

/* The length of what all the workloads start with, up to a "/", "=" or ":". */
static size_t shared_length(const Curves *curves)
{
    const char *first = curves->list.items->workload;
    size_t length = 0;
    for (size_t i = 0; first[i]; i++) {
        LIST_EACH (curve, curves->list) {
            if (curve->workload[i] != first[i] || !curve->workload[i + 1]) {
                return length;
            }
        }
        length = strchr("/=:", first[i]) ? i + 1 : length;
    }
    return length;
}

static void label_curves(Arena *arena, Curves *curves)
{
    bool workloads_differ = false;
    bool series_differ = false;
    LIST_EACH (curve, curves->list) {
        workloads_differ |= !text_equal(curve->workload, curves->list.items->workload);
        series_differ |= !text_equal(curve->series, curves->list.items->series);
    }
    const char *first = curves->list.items->workload;
    const size_t shared = workloads_differ ? shared_length(curves) : 0;
    curves->shared = shared > 0 ? arena_printf(arena, "%.*s", (int)shared - 1, first)
                     : series_differ && !workloads_differ ? first
                                                          : NULL;
    LIST_EACH (curve, curves->list) {
        const char *own = curve->workload + shared;
        curve->label = !series_differ     ? own
                       : workloads_differ ? arena_printf(arena, "%s (%s)", own, curve->series)
                                          : curve->series;
    }
}

const Curves *parameters_to_curves(Arena *arena, const TimingPivot *pivot, Diagnostics *diagnostics)
{
    const char *parameter = pivot->selection.x;
    if (!check_known(arena, pivot, "x", parameter, diagnostics)) {
        return NULL;
    }
    Curves *curves = ARENA_NEW(arena, Curves);
    Names keys = names_new(arena);
    Numbers xs = {0};
    LIST_EACH (row, pivot->rows) {
        const char *text = facts_lookup(&row->parameters, parameter);
        const Measure x = text ? parse_size(text) : unmeasured();
        if (text && !x.present) {
            diagnostics_report(diagnostics, NULL, RULE_UNKNOWN_PARAMETER,
                               "--x takes a parameter that is a number, but \"%s\" has the %s "
                               "\"%s\"; --series takes any",
                               row->id, parameter, text);
            return NULL;
        }
        curves->without += !text;
        if (text) {
            add_points(arena, curves, &keys, pivot, (CurvePoint){x.value, .row = row});
            LIST_PUSH(arena, xs, x.value);
        }
    }
    LIST_SORT(xs, compare_numbers);
    LIST_EACH (x, xs) {
        if (x == xs.items || *x != x[-1]) {
            LIST_PUSH(arena, curves->xs, *x);
        }
    }
    LIST_EACH (curve, curves->list) {
        LIST_SORT(curve->points, compare_points);
        for (size_t i = 1; i < curve->points.count; i++) {
            if (curve->points.items[i].x == curve->points.items[i - 1].x) {
                report_clash("x", parameter, curve->points.items[i].row, diagnostics);
                return NULL;
            }
        }
    }
    label_curves(arena, curves);
    return curves;
}
