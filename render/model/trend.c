#include "model/trend.h"

#include "base/names.h"
#include "base/number.h"
#include "model/trend_shifts.h"
#include "stats/partition.h"
#include "stats/robust.h"
#include "stats/steps.h"
#include "stats/summary.h"

#include <float.h>
#include <math.h>

enum {
    PERCENT = 100,
    LEVEL_DIGITS = 10,
};

/* In points. One test of many that starts to fail moves a pass rate very little. */
static const double least_score_change = 0.1;

const char *shift_id(ShiftKind kind)
{
    static const char *const ids[] = {[SHIFT_STEP] = "step",
                                      [SHIFT_DRIFT] = "drift",
                                      [SHIFT_ENVIRONMENT] = "environment",
                                      [SHIFT_LOAD] = "load"};
    return ids[kind];
}

bool shift_is_of_code(const Shift *shift)
{
    return shift->kind == SHIFT_STEP || shift->kind == SHIFT_DRIFT;
}

bool shift_has_one_commit(const Timeline *timeline, const Shift *shift)
{
    const Commit *commits = timeline->commits.items;
    return shift->kind == SHIFT_STEP &&
           commit_follows(&commits[shift->first->commit], &commits[shift->previous->commit]);
}

Measure shift_ratio(const Shift *shift)
{
    return ratio_of(measured(shift->after), measured(shift->before));
}

Direction course_direction(const Course *course)
{
    return course->metric ? course->metric->better : BETTER_HIGHER;
}

bool trend_is_long_enough(const Trend *trend)
{
    return trend->is_exact || trend->series.values.count / 2 >= SHORTEST_END_SEGMENT;
}

Measure trend_scale(const Trend *trend, double value)
{
    const double scaled = trend->is_log ? log(value) : value / trend->unit;
    return isfinite(scaled) ? measured(scaled) : unmeasured();
}

double trend_unscale(const Trend *trend, double scaled)
{
    const double value = trend->is_log ? exp(scaled) : scaled * trend->unit;
    return CLAMP(number_to_digits(CLAMP(value, -DBL_MAX, DBL_MAX), LEVEL_DIGITS), -DBL_MAX,
                 DBL_MAX);
}

double trend_level(const Trend *trend, size_t at)
{
    return trend_unscale(trend, trend->series.fit.levels.items[at]);
}

Measure trend_noise(const Trend *trend)
{
    return trend->is_log && trend_is_long_enough(trend)
               ? measured(change_points_deviation(&trend->series.fit, &trend->series.values, 0))
               : unmeasured();
}

/* Noise grows with a time, so those are fitted as logarithms. That of a score does not. */
static Trend *trend_new(Arena *arena, const Course *course)
{
    Trend *trend = ARENA_NEW(arena, Trend);
    *trend = (Trend){course, .is_log = course->kind == COURSE_OF_NUMBERS, .unit = DBL_MIN};
    LIST_EACH (seen, course->observations) {
        trend->is_log &= seen->outcome.value.value > 0;
        trend->unit = fmax(trend->unit, fabs(seen->outcome.value.value));
    }
    const size_t count = course->observations.count;
    size_t *commits = ARENA_ARRAY(arena, size_t, count);
    const Numbers values = numbers_new(arena, count);
    for (size_t i = 0; i < count; i++) {
        commits[i] = course->observations.items[i].commit;
        values.items[i] =
            trend_scale(trend, course->observations.items[i].outcome.value.value).value;
    }
    trend->series = (FittedSeries){commits, values, .own = values};
    return trend;
}

/* Without logarithms, a share is one of the values' usual size. */
static double least_shift(const Trend *trend, double least_change)
{
    if (trend->course->kind == COURSE_OF_SCORES && least_change == 0) {
        return fmin(least_score_change / trend->unit, 1);
    }
    const double share = (least_change > 0 ? least_change : DEFAULT_LEAST_CHANGE) / PERCENT;
    if (trend->is_log) {
        return log1p(share);
    }
    const Numbers *values = &trend->series.values;
    const double usual = fabs(robust_median(values, 0, values->count));
    return share * (usual > FLT_EPSILON ? usual : 1);
}

/* A slow machine moves all times one way, but rates the other, and sizes not at all. */
static const char *group_key(Arena *arena, const Course *course)
{
    const char *unit = course->metric ? metric_unit(course->metric) : NULL;
    return arena_printf(arena, "%s\n%s\n%s", course->subject ? course->subject : "",
                        unit ? unit : "", direction_id(course_direction(course)));
}

Trends trends_fit(Arena *arena, const Timeline *timeline, double least_change)
{
    Arena *scratch = arena_new();
    Trends trends = {0};
    Names keys = names_new(scratch);
    FittedGroup *groups = ARENA_ARRAY(scratch, FittedGroup, timeline->courses.count);
    double least_log_shift = 0;
    LIST_EACH (course, timeline->courses) {
        if ((*course)->kind == COURSE_OF_STATUSES) {
            continue;
        }
        Trend *trend = trend_new(arena, *course);
        FittedSeries *series = &trend->series;
        const double least = least_shift(trend, least_change);
        trend->is_exact = (*course)->metric && !metric_is_timing((*course)->metric) &&
                          steps_are_exact(&series->values, least);
        series->fit = change_points_find(
            arena, &series->values,
            trend->is_exact && least_change == 0 ? least_shift(trend, LEAST_EXACT_CHANGE) : least,
            trend->is_exact);
        trend->group = names_add(&keys, group_key(scratch, *course));
        if (trend->is_log && !trend->is_exact && trend_is_long_enough(trend) &&
            robust_jitter(&series->values) > 0) {
            LIST_PUSH(scratch, groups[trend->group], series);
            least_log_shift = least;
        }
        LIST_PUSH(arena, trends, trend);
    }
    for (size_t i = 0; i < keys.list.count; i++) {
        shared_noise_remove(arena, &groups[i], timeline->commits.count, least_log_shift);
    }
    trends_add_shifts(arena, &trends, timeline);
    arena_drop(scratch);
    return trends;
}

/* A change that has no ratio is the largest. */
static double largest_shift(const Trend *trend)
{
    double largest = 0;
    LIST_EACH (shift, trend->shifts) {
        const Measure ratio = shift_ratio(shift);
        largest = fmax(largest, ratio.value > 0 ? fabs(log(ratio.value)) : INFINITY);
    }
    return largest;
}

static int compare_shifts(const Trend *const *left, const Trend *const *right)
{
    const bool has_ended = (*left)->course->has_ended;
    return has_ended != (*right)->course->has_ended
               ? (has_ended ? 1 : -1)
               : COMPARE(largest_shift(*right), largest_shift(*left));
}

static int compare_names(const Trend *const *left, const Trend *const *right)
{
    return text_compare_naturally((*left)->course->id, (*right)->course->id);
}

/* A metric that nobody chose is shown only where it says something of its own. */
static bool is_shown(const Trend *trend)
{
    const Course *course = trend->course;
    const Report *report = course->observations.items[course->observations.count - 1].run->report;
    return course_is_chosen(course) ||
           (!report->has_asked_metrics && !trend->adds_nothing && trend->shifts.count > 0);
}

const TrendPivot *trend_pivot_build(Arena *arena, const Dataset *dataset,
                                    const Selection *selection, Diagnostics *diagnostics)
{
    const Timeline *timeline =
        timeline_build(arena, &dataset->reports, &selection->period, FOLLOW_CHOSEN, diagnostics);
    if (!timeline) {
        return NULL;
    }
    TrendPivot *pivot = ARENA_NEW(arena, TrendPivot);
    *pivot = (TrendPivot){timeline, .selection = *selection};
    const Trends all = trends_fit(arena, timeline, selection->least_change);
    LIST_EACH (trend, all) {
        const Course *course = (*trend)->course;
        if (course_start(timeline, course) == course->observations.count || !is_shown(*trend)) {
            continue;
        }
        if (course_is_admitted(course, selection)) {
            LIST_PUSH(arena, pivot->trends, *trend);
        } else {
            pivot->hidden++;
        }
    }
    if (selection->order == ORDER_NAME) {
        LIST_SORT(pivot->trends, compare_names);
    } else if (selection->order != ORDER_GIVEN) {
        LIST_SORT(pivot->trends, compare_shifts);
    }
    pivot->all = pivot->trends;
    pivot->left_out = selection_trim(selection, &pivot->trends.count);
    return pivot;
}
