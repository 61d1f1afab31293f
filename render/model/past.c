#include "model/past.h"

#include "base/names.h"
#include "model/steadiness.h"
#include "stats/partition.h"
#include "stats/robust.h"

#include <math.h>

enum {
    FLAKY_MEMORY = 50 /* runs; a test that was flaky before those has been mended */
};

typedef struct {
    const Course *course;
    const Trend *trend; /* NULL for statuses */
    Run *twin;          /* the last that was given it; NULL if none was */
} PastCourse;

typedef LIST(PastCourse *) PastCourses;

typedef struct {
    Arena *arena;
    const Timeline *timeline;
    Past past;

    PastCourses courses;
    GHashTable *by_id; /* PastCourses, by folded id */
    Names subjects;    /* of the history */
    size_t new_subjects;
} PastBuilder;

static const CoursePoint *latest_of(const Course *course)
{
    return &course->observations.items[course->observations.count - 1];
}

static void add_course(PastBuilder *builder, const Course *course, const Trend *trend)
{
    Arena *arena = builder->arena;
    PastCourse *own = ARENA_NEW(arena, PastCourse);
    *own = (PastCourse){course, .trend = trend};
    const char *id = timeline_folded(arena, course->id);
    PastCourses *alike = g_hash_table_lookup(builder->by_id, id);
    if (!alike) {
        alike = ARENA_NEW(arena, PastCourses);
        g_hash_table_insert(builder->by_id, (char *)id, alike);
    }
    LIST_PUSH(arena, *alike, own);
    LIST_PUSH(arena, builder->courses, own);
    names_add(&builder->subjects, course->subject ? course->subject : "");
}

static const char *subject_key(const Run *run)
{
    return timeline_subject(run) ? timeline_subject(run) : "";
}

/* A lone subject that the history does not know meets the only one there that has the task. */
static PastCourse *find_course(const PastBuilder *builder, const Run *run, const char *id,
                               const Metric *metric)
{
    const PastCourses *alike =
        g_hash_table_lookup(builder->by_id, timeline_folded(builder->arena, id));
    bool is_spelt_so = false;
    for (size_t i = 0; alike && i < alike->count; i++) {
        is_spelt_so |= text_equal(alike->items[i]->course->id, id);
    }
    const bool takes_any = builder->new_subjects == 1 && !run->report->label &&
                           !names_find(&builder->subjects, subject_key(run), NULL);
    PastCourse *found = NULL;
    size_t count = 0;
    for (size_t i = 0; alike && i < alike->count; i++) {
        const Course *course = alike->items[i]->course;
        if (metric_measures_same(course->metric, metric) &&
            (!is_spelt_so || text_equal(course->id, id)) &&
            (takes_any || text_equal(course->subject, timeline_subject(run)))) {
            found = alike->items[i];
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* Just after a change of environment, no step can have been found yet. */
static bool has_level(const Trend *trend)
{
    const size_t count = trend->series.values.count;
    const CoursePoint *moved =
        trend->moves.count ? trend->moves.items[trend->moves.count - 1] : NULL;
    return count >= FEWEST_FOR_A_LEVEL &&
           !(moved && latest_of(trend->course) - moved < SHORTEST_END_SEGMENT - 1);
}

/* The first observation at or after the last commit that was accepted; or their count. */
static size_t find_accepted(const Timeline *timeline, const Course *course)
{
    size_t after = timeline->commits.count;
    while (after > 0 && !timeline->commits.items[after - 1].details.is_accepted) {
        after--;
    }
    size_t start = course->observations.count;
    while (after > 0 && start > 0 && course->observations.items[start - 1].commit >= after - 1) {
        start--;
    }
    return start;
}

/* What a busy machine has added is no part of it. */
static double fitted_level(const Trend *trend)
{
    const Course *course = trend->course;
    double level = trend->is_exact ? latest_of(course)->outcome.value.value
                                   : trend_level(trend, course->observations.count - 1);
    for (size_t i = trend->shifts.count; i > 0 && trend->shifts.items[i - 1].kind == SHIFT_LOAD &&
                                         !trend->shifts.items[i - 1].is_better;
         i--) {
        level = trend->shifts.items[i - 1].before;
    }
    return level;
}

/* An accepted value takes the place of a better level, until later runs show a change or a return.
 */
static double current_level(const Timeline *timeline, const Trend *trend)
{
    const Course *course = trend->course;
    const size_t count = course->observations.count;
    const size_t start = find_accepted(timeline, course);
    const LevelFit *fit = &trend->series.fit;
    const double level = fitted_level(trend);
    if (start == count) {
        return level;
    }
    const CoursePoint *accepted = &course->observations.items[start];
    const bool is_merged = branch_holds(&timeline->branch, accepted->run);
    if (is_merged &&
        (trend->is_exact ||
         (fit->changes.count > 0 && fit->changes.items[fit->changes.count - 1].end >= start))) {
        return level;
    }
    const double value = accepted->outcome.value.value;
    const double since =
        is_merged ? trend_unscale(trend, robust_median(&trend->series.values, start, count))
                  : value;
    return course_direction(course) == BETTER_LOWER ? fmax(level, fmin(value, since))
                                                    : fmin(level, fmax(value, since));
}

static void add_value(PastBuilder *builder, const Run *twin, Result *result, const Trend *trend,
                      const Metric *metric)
{
    const Course *course = trend->course;
    const bool is_level = has_level(trend);
    const Measure value = is_level ? measured(current_level(builder->timeline, trend))
                                   : latest_of(course)->outcome.value;
    Value *added = result_add_value(result, metric);
    added->estimate = value;
    if (is_level) {
        g_hash_table_insert(builder->past.trends, added, (Trend *)trend);
    }
    if (metrics_find(&twin->report->chosen, metric)) {
        ++*(is_level ? &builder->past.levels : &builder->past.latest);
    }
    if (metric->basis == KNOWN_BY_GUESS && course->metric->basis != KNOWN_BY_GUESS) {
        ((Metric *)metric)->better = course->metric->better;
        ((Metric *)metric)->basis = course->metric->basis;
    }
}

/* A flaky test is expected to pass, however its last run went. */
static void set_status(PastBuilder *builder, Result *result, const Course *course)
{
    const size_t count = course->observations.count;
    const bool is_flaky =
        steadiness_of(course, count - MIN(count, FLAKY_MEMORY)).condition == TEST_FLAKY &&
        !course->task->details->is_crash;
    const CoursePoint *model = latest_of(course);
    while (is_flaky && model > course->observations.items && model->outcome.status != STATUS_PASS) {
        model--;
    }
    result->status = model->outcome.status;
    result_set_score(result, model->outcome.value);
    result->is_flaky = is_flaky;
    builder->past.statuses++;
}

/* Repeats of a benchmark are pooled, so only the first of them gets the past. */
static void add_result(PastBuilder *builder, Run *twin, const Task *task, PastCourse *past,
                       const Metric *metric)
{
    if (!past || (past->twin && metric)) {
        return;
    }
    past->twin = twin;
    Result *last = twin->results.count > 0 ? &twin->results.items[twin->results.count - 1] : NULL;
    if (!last || last->task != task) {
        LIST_PUSH(builder->arena, twin->results, (Result){task, .status = STATUS_MEASURED});
        last = &twin->results.items[twin->results.count - 1];
    }
    if (metric) {
        add_value(builder, twin, last, past->trend, metric);
    } else {
        set_status(builder, last, past->course);
    }
}

/* What the new run skipped, or could not measure, is left to add_lost_results. */
static void add_counterparts(PastBuilder *builder, Run *twin, const Result *result)
{
    const Task *task = result->task;
    if (run_is_judged(twin) && status_is_attempted(result->status)) {
        add_result(builder, twin, task, find_course(builder, twin, task->id, NULL), NULL);
    }
    VALUES_EACH (value, result) {
        const Metric *metric = metrics_find(&twin->report->chosen, value->metric);
        metric = !metric && metric_is_gated_unasked(value->metric) ? value->metric : metric;
        if (metric && value->estimate.present && !status_is_failure(result->status)) {
            add_result(builder, twin, task, find_course(builder, twin, task_group(task), metric),
                       metric);
        }
    }
}

/*
 * The twin's own metric for a course, or NULL if that is not gated. One that the history shows, and
 * that the new report lacks altogether, becomes the twin's.
 */
static const Metric *find_lost_metric(const PastBuilder *builder, Report *twins,
                                      const Course *course)
{
    LIST_EACH (metric, twins->metrics) {
        if (metric_measures_same(*metric, course->metric)) {
            return metrics_find(&twins->chosen, *metric);
        }
    }
    if (!metrics_find(&latest_of(course)->run->report->chosen, course->metric)) {
        return NULL;
    }
    twins->chosen.capacity = twins->chosen.count; /* so that the list is its own */
    metrics_add(builder->arena, &twins->chosen, course->metric);
    return metrics_find(&twins->chosen, course->metric);
}

/* By each of the history's runs that is the latest to have a twin's tasks: that twin. */
static GHashTable *find_latest_runs(const PastBuilder *builder)
{
    GHashTable *latest = arena_address_table(builder->arena); /* by twin: an CoursePoint */
    LIST_EACH (each, builder->courses) {
        const CoursePoint *other = g_hash_table_lookup(latest, (*each)->twin);
        const CoursePoint *seen = latest_of((*each)->course);
        if ((*each)->twin && (!other || seen->commit > other->commit)) {
            g_hash_table_insert(latest, (*each)->twin, (CoursePoint *)seen);
        }
    }
    GHashTable *twins = arena_address_table(builder->arena);
    LIST_EACH (each, builder->courses) {
        const CoursePoint *newest = g_hash_table_lookup(latest, (*each)->twin);
        const CoursePoint *seen = latest_of((*each)->course);
        if (newest && seen->commit == newest->commit) {
            (*each)->twin->environment = seen->run->environment;
            (*each)->twin->load = seen->run->load;
            g_hash_table_insert(twins, (Run *)seen->run, (*each)->twin);
        }
    }
    return twins;
}

/* Only what those runs had is missed: not another suite, nor what was dropped long ago. */
static void add_lost_results(PastBuilder *builder)
{
    GHashTable *twins = find_latest_runs(builder);
    LIST_EACH (each, builder->courses) {
        const Course *course = (*each)->course;
        Run *twin = g_hash_table_lookup(twins, latest_of(course)->run);
        if (!twin || (*each)->twin || course->task->details->is_crash) {
            continue;
        }
        const Metric *metric =
            course->metric ? find_lost_metric(builder, (Report *)twin->report, course) : NULL;
        if (metric || (!course->metric && run_is_judged(twin))) {
            add_result(builder, twin, course->task, *each, metric);
        }
    }
}

static Report *add_twins(PastBuilder *builder, const Report *model, const Run *latest)
{
    Arena *arena = builder->arena;
    Report *report = ARENA_NEW(arena, Report);
    *report = *model;
    report->source = latest->report->source;
    LIST_CLEAR(report->runs);
    LIST_EACH (run, model->runs) {
        Run *twin = ARENA_NEW(arena, Run);
        *twin = **run;
        twin->report = report;
        twin->file = latest->file;
        twin->time = NULL;
        twin->load = unmeasured();
        LIST_CLEAR(twin->results);
        LIST_EACH (result, (*run)->results) {
            add_counterparts(builder, twin, result);
        }
        LIST_PUSH(arena, report->runs, twin);
    }
    return report;
}

static size_t count_subjects(Arena *arena, const Reports *reports)
{
    Names subjects = names_new(arena);
    LIST_EACH (report, *reports) {
        LIST_EACH (run, (*report)->runs) {
            names_add(&subjects, subject_key(*run));
        }
    }
    return subjects.list.count;
}

Past past_build(Arena *arena, const Timeline *timeline, const Reports *new_reports)
{
    PastBuilder builder = {arena,
                           timeline,
                           .past.trends = arena_address_table(arena),
                           .by_id = arena_table(arena),
                           .subjects = names_new(arena),
                           .new_subjects = count_subjects(arena, new_reports)};
    const Trends trends = trends_fit(arena, timeline, 0);
    LIST_EACH (trend, trends) {
        if ((*trend)->course->kind == COURSE_OF_NUMBERS) {
            add_course(&builder, (*trend)->course, *trend);
        }
    }
    LIST_EACH (course, timeline->courses) {
        if ((*course)->kind == COURSE_OF_STATUSES) {
            add_course(&builder, *course, NULL);
        }
    }
    const Run *latest = timeline->commits.items[timeline->commits.count - 1].runs.items[0];
    LIST_EACH (report, *new_reports) {
        const Report *twins = add_twins(&builder, *report, latest);
        LIST_PUSH(arena, builder.past.twins, twins);
    }
    add_lost_results(&builder);
    return builder.past;
}
