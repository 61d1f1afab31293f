#include "model/trend_shifts.h"

#include "stats/partition.h"
#include "stats/robust.h"

#include <math.h>

enum {
    NEARBY = 2, /* observations; a small step is placed no more exactly */
    /* A crowd has this many steps, and so many times those of an average commit besides. */
    FEWEST_IN_A_CROWD = 3,
    CROWD_FACTOR = 8,
};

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
    if (to - from > NEARBY) {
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
                   trend_unscale(trend, change->before),
                   trend_unscale(trend, change->after),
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

/* Noise may hide a step for a run or two. It goes where more series have theirs, if it fits there.
 */
static void move_to_crowd(const Trend *trend, Shift *shift, const size_t *steps_at, size_t fewest)
{
    const CoursePoint *all = trend->course->observations.items;
    const size_t start = (size_t)(shift->first - all);
    const ChangePoint step = {start, start, trend_scale(trend, shift->before).value,
                              trend_scale(trend, shift->after).value};
    const size_t last = MIN(start + NEARBY, trend->course->observations.count - 1);
    for (size_t at = MAX(start, NEARBY + 1) - NEARBY; at <= last; at++) {
        const size_t crowd = steps_at[all[at].commit];
        if (crowd >= fewest && crowd > steps_at[shift->first->commit] &&
            may_start_at(trend, &step, at)) {
            shift->previous = &all[at - 1];
            shift->first = &all[at];
        }
    }
}

static void gather_steps(Arena *arena, const Trends *trends, const Timeline *timeline)
{
    size_t *steps_at = ARENA_ARRAY(arena, size_t, timeline->commits.count);
    size_t total = 0;
    LIST_EACH (trend, *trends) {
        LIST_EACH (shift, (*trend)->shifts) {
            steps_at[shift->first->commit] += shift->kind == SHIFT_STEP;
            total++;
        }
    }
    LIST_EACH (trend, *trends) {
        LIST_EACH (shift, (*trend)->shifts) {
            if (shift->kind == SHIFT_STEP && !(*trend)->is_exact) {
                move_to_crowd(*trend, shift, steps_at,
                              FEWEST_IN_A_CROWD + CROWD_FACTOR * total / timeline->commits.count);
            }
        }
    }
}

/* Whether it moves the same way, for better or worse, at about the same commits. */
static bool shares_shift(const Trend *trend, const Shift *other)
{
    bool shares = false;
    LIST_EACH (shift, trend->shifts) {
        shares |= shift->is_better == other->is_better &&
                  shift->first->commit + NEARBY > other->previous->commit &&
                  other->first->commit + NEARBY > shift->previous->commit;
    }
    return shares;
}

/* By most of the runs that are nearest to it, on its slower side. */
static bool is_slower_side_busy(const Course *course, const Shift *shift)
{
    const CoursePoint *all = course->observations.items;
    const size_t room = shift->is_better
                            ? (size_t)(shift->previous - all) + 1
                            : course->observations.count - (size_t)(shift->first - all);
    const size_t count = MIN(room, SHORTEST_END_SEGMENT);
    size_t busy = 0;
    for (size_t i = 0; i < count; i++) {
        busy += run_is_busy((shift->is_better ? shift->previous - i : shift->first + i)->run);
    }
    return 2 * busy > count;
}

static const char *task_key(Arena *arena, const Course *course)
{
    return arena_printf(arena, "%s\n%s", course->subject ? course->subject : "", course->id);
}

/* By task, the first of the trends that pass the test. */
static GHashTable *index_trends(Arena *arena, const Trends *trends,
                                bool (*is_wanted)(const Course *))
{
    GHashTable *index = arena_table(arena);
    for (size_t i = trends->count; i-- > 0;) {
        const Course *course = trends->items[i]->course;
        if (course->metric && is_wanted(course)) {
            g_hash_table_insert(index, (char *)task_key(arena, course), (Trend *)trends->items[i]);
        }
    }
    return index;
}

static bool is_of_cpu_time(const Course *course)
{
    return metric_is_cpu_time(course->metric);
}

static void compare_metrics(const Trends *trends)
{
    Arena *scratch = arena_new();
    GHashTable *cpu_times = index_trends(scratch, trends, is_of_cpu_time);
    GHashTable *chosen = index_trends(scratch, trends, course_is_chosen);
    LIST_EACH (each, *trends) {
        Trend *trend = (Trend *)*each;
        const Course *course = trend->course;
        const char *key = task_key(scratch, course);
        const Trend *cpu = g_hash_table_lookup(cpu_times, key);
        const Trend *shown = g_hash_table_lookup(chosen, key);
        trend->adds_nothing = shown != NULL;
        LIST_EACH (shift, trend->shifts) {
            if (cpu && shift_is_of_code(shift) && is_slower_side_busy(course, shift) &&
                !shares_shift(cpu, shift) && metric_is_timing(course->metric)) {
                shift->kind = SHIFT_LOAD;
            }
            trend->adds_nothing &= shown && shares_shift(shown, shift);
        }
    }
    arena_drop(scratch);
}

void trends_add_shifts(Arena *arena, const Trends *trends, const Timeline *timeline)
{
    LIST_EACH (trend, *trends) {
        add_shifts(arena, (Trend *)*trend, timeline);
    }
    gather_steps(arena, trends, timeline);
    compare_metrics(trends);
}
