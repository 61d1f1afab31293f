#include "model/trend.h"

#include "base/names.h"
#include "base/number.h"
#include "stats/partition.h"
#include "stats/robust.h"
#include "stats/summary.h"

#include <float.h>
#include <math.h>

enum {
    PERCENT = 100,
    NEAR_A_MOVE = 2, /* observations; a small step is placed no more exactly */
    LEVEL_DIGITS = 10,
};

/* In points. One test of many that starts to fail moves a pass rate very little. */
static const double least_score_change = 0.1;

const char *shift_id(ShiftKind kind)
{
    static const char *const ids[] = {
        [SHIFT_STEP] = "step", [SHIFT_DRIFT] = "drift", [SHIFT_ENVIRONMENT] = "environment"};
    return ids[kind];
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
    return trend->series.values.count / 2 >= SHORTEST_END_SEGMENT;
}

Measure trend_scale(const Trend *trend, double value)
{
    const double scaled = trend->is_log ? log(value) : value / trend->unit;
    return isfinite(scaled) ? measured(scaled) : unmeasured();
}

static double unscale(const Trend *trend, double scaled)
{
    const double value = trend->is_log ? exp(scaled) : scaled * trend->unit;
    return CLAMP(number_to_digits(CLAMP(value, -DBL_MAX, DBL_MAX), LEVEL_DIGITS), -DBL_MAX,
                 DBL_MAX);
}

double trend_level(const Trend *trend, size_t at)
{
    return unscale(trend, trend->series.fit.levels.items[at]);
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

/* A fact that only one of them states is no difference. */
static bool is_same_environment(const CoursePoint *left, const CoursePoint *right)
{
    LIST_EACH (fact, left->run->environment) {
        const char *other = facts_lookup(&right->run->environment, fact->name);
        if (other && !text_equal(other, fact->value)) {
            return false;
        }
    }
    return true;
}

/* Runners that are handed out by chance come and go, and are only noise. */
static bool is_lasting_move(const Course *course, size_t at)
{
    const CoursePoint *all = course->observations.items;
    for (size_t apart = 1; apart <= SHORTEST_SEGMENT; apart++) {
        if ((at >= apart && is_same_environment(&all[at], &all[at - apart])) ||
            (at + apart <= course->observations.count &&
             is_same_environment(&all[at - 1], &all[at + apart - 1]))) {
            return false;
        }
    }
    return true;
}

/* Whether the values between the two would suit the level that they would then belong to. */
static bool may_start_at(const Trend *trend, const ChangePoint *step, size_t at)
{
    const Numbers *values = &trend->series.own;
    const size_t from = MIN(step->start, at);
    const size_t to = MAX(step->start, at);
    if (to - from > NEAR_A_MOVE) {
        return false;
    }
    const double reach =
        OUTLIER_DEVIATIONS * change_points_deviation(&trend->series.fit, values, 0);
    const double level = at < step->start ? step->after : step->before;
    bool may = true;
    for (size_t i = from; i < to; i++) {
        may &= fabs(values->items[i] - level) <= reach;
    }
    return may;
}

static Shift explain(const Trend *trend, const ChangePoint *change)
{
    const CoursePoint *all = trend->course->observations.items;
    Shift shift = {change->end > change->start ? SHIFT_DRIFT : SHIFT_STEP,
                   &all[change->start - 1],
                   &all[change->end],
                   unscale(trend, change->before),
                   unscale(trend, change->after),
                   (change->after > change->before) ==
                       (course_direction(trend->course) == BETTER_HIGHER)};
    LIST_EACH (move, trend->moves) {
        if (shift.kind == SHIFT_STEP && may_start_at(trend, change, (size_t)(*move - all))) {
            shift.kind = SHIFT_ENVIRONMENT;
            shift.previous = *move - 1;
            shift.first = *move;
        }
    }
    return shift;
}

static void add_shifts(Arena *arena, Trend *trend, const Timeline *timeline)
{
    const Course *course = trend->course;
    for (size_t at = 1; at < course->observations.count; at++) {
        if (is_lasting_move(course, at)) {
            LIST_PUSH(arena, trend->moves, &course->observations.items[at]);
        }
    }
    LIST_EACH (change, trend->series.fit.changes) {
        const Shift shift = explain(trend, change);
        if (shift.first->commit >= timeline->first) {
            LIST_PUSH(arena, trend->shifts, shift);
        }
    }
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
        series->fit = change_points_find(arena, &series->values, least);
        trend->group = names_add(&keys, group_key(scratch, *course));
        if (trend->is_log && trend_is_long_enough(trend) && robust_jitter(&series->values) > 0) {
            LIST_PUSH(scratch, groups[trend->group], series);
            least_log_shift = least;
        }
        LIST_PUSH(arena, trends, trend);
    }
    for (size_t i = 0; i < keys.list.count; i++) {
        shared_noise_remove(arena, &groups[i], timeline->commits.count, least_log_shift);
    }
    LIST_EACH (trend, trends) {
        add_shifts(arena, (Trend *)*trend, timeline);
    }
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
    return COMPARE(largest_shift(*right), largest_shift(*left));
}

static int compare_names(const Trend *const *left, const Trend *const *right)
{
    return text_compare_naturally((*left)->course->id, (*right)->course->id);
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
        if (course_start(timeline, course) == course->observations.count) {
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
    pivot->left_out = selection_trim(selection, &pivot->trends.count);
    return pivot;
}
