#include "model/past.h"

#include "base/names.h"
#include "model/steadiness.h"
#include "stats/partition.h"

enum {
    FLAKY_MEMORY = 50 /* runs; a test that was flaky before those has been mended */
};

typedef struct {
    const Course *course;
    const Trend *trend; /* NULL for statuses */
    bool is_matched;    /* a new run has its task */
    const Run *last_twin;
} PastCourse;

typedef LIST(PastCourse *) PastCourses;

typedef struct {
    Arena *arena;
    Past past;
    PastCourses courses;
    GHashTable *by_id; /* PastCourses */
    Names subjects;    /* of the history */
    size_t new_subjects;
} PastBuilder;

static const Observation *latest_of(const Course *course)
{
    return &course->observations.items[course->observations.count - 1];
}

static void add_course(PastBuilder *builder, const Course *course, const Trend *trend)
{
    Arena *arena = builder->arena;
    PastCourse *own = ARENA_NEW(arena, PastCourse);
    *own = (PastCourse){course, .trend = trend};
    PastCourses *alike = g_hash_table_lookup(builder->by_id, course->id);
    if (!alike) {
        alike = ARENA_NEW(arena, PastCourses);
        g_hash_table_insert(builder->by_id, (char *)course->id, alike);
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
    const PastCourses *alike = g_hash_table_lookup(builder->by_id, id);
    const bool takes_any = builder->new_subjects == 1 && !run->report->label &&
                           !names_find(&builder->subjects, subject_key(run), NULL);
    PastCourse *found = NULL;
    size_t count = 0;
    for (size_t i = 0; alike && i < alike->count; i++) {
        const Course *course = alike->items[i]->course;
        if (metric_measures_same(course->metric, metric) &&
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
    const Observation *moved =
        trend->moves.count ? trend->moves.items[trend->moves.count - 1] : NULL;
    return count >= FEWEST_FOR_A_LEVEL &&
           !(moved && latest_of(trend->course) - moved < SHORTEST_END_SEGMENT - 1);
}

static void add_value(PastBuilder *builder, Result *result, const Trend *trend,
                      const Metric *metric)
{
    const Course *course = trend->course;
    const size_t count = course->observations.count;
    const bool is_level = has_level(trend);
    const Measure value =
        is_level ? measured(trend_level(trend, count - 1)) : latest_of(course)->outcome.value;
    LIST_PUSH(builder->arena, result->values, (Value){metric, .estimate = value});
    if (is_level) {
        g_hash_table_insert(builder->past.trends, &result->values.items[result->values.count - 1],
                            (Trend *)trend);
    }
    builder->past.levels += is_level;
    builder->past.latest += !is_level;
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
        !course->task->is_crash;
    const Observation *model = latest_of(course);
    while (is_flaky && model > course->observations.items && model->outcome.status != STATUS_PASS) {
        model--;
    }
    result->status = model->outcome.status;
    result->score = model->outcome.value;
    result->is_flaky = is_flaky;
    builder->past.statuses++;
}

/* Repeats of a benchmark are pooled, so only the first of them gets the past. */
static bool claim(PastCourse *course, const Run *twin)
{
    const bool is_free = course && (!course->is_matched || run_is_judged(twin));
    if (is_free) {
        course->is_matched = true;
        course->last_twin = twin;
    }
    return is_free;
}

static void add_twin_result(PastBuilder *builder, Run *twin, const Result *model)
{
    const Metrics *metrics = &twin->report->chosen;
    Result result = {model->task, .status = STATUS_NOT_RUN};
    LIST_PLAN(builder->arena, result.values, twin->report->is_wide ? 1 : metrics->count);
    LIST_EACH (metric, *metrics) {
        PastCourse *course = find_course(builder, twin, task_group(model->task), *metric);
        if (result.values.count < result.values.capacity && claim(course, twin)) {
            add_value(builder, &result, course->trend, *metric);
            result.status = STATUS_MEASURED;
        }
    }
    PastCourse *course =
        run_is_judged(twin) ? find_course(builder, twin, model->task->id, NULL) : NULL;
    if (claim(course, twin)) {
        set_status(builder, &result, course->course);
    }
    if (result.status != STATUS_NOT_RUN) {
        LIST_PUSH(builder->arena, twin->results, result);
    }
}

/* One that the history shows, and that the new report has no value of. */
static void add_lost_metric(const PastBuilder *builder, Report *twins, const Course *course)
{
    bool is_lost = course->metric && !run_is_judged(latest_of(course)->run) &&
                   metrics_find(&latest_of(course)->run->report->chosen, course->metric);
    LIST_EACH (metric, twins->metrics) {
        is_lost &= !metric_measures_same(*metric, course->metric);
    }
    if (is_lost) {
        twins->chosen.capacity = twins->chosen.count; /* so that the list is its own */
        metrics_add(builder->arena, &twins->chosen, course->metric);
    }
}

/* What the history's latest run had beside the tasks that were found is missed in the new one. */
static void add_lost_results(PastBuilder *builder)
{
    GHashTable *latest = arena_address_table(builder->arena); /* by twin: a PastCourse */
    LIST_EACH (each, builder->courses) {
        const PastCourse *other = g_hash_table_lookup(latest, (*each)->last_twin);
        if ((*each)->is_matched &&
            (!other || latest_of((*each)->course)->commit > latest_of(other->course)->commit)) {
            g_hash_table_insert(latest, (Run *)(*each)->last_twin, *each);
        }
    }
    GHashTable *twins = arena_address_table(builder->arena); /* by a run of the history */
    LIST_EACH (each, builder->courses) {
        const PastCourse *newest = g_hash_table_lookup(latest, (*each)->last_twin);
        const Observation *seen = latest_of((*each)->course);
        if (newest && seen->commit == latest_of(newest->course)->commit) {
            Run *twin = (Run *)(*each)->last_twin;
            twin->environment = seen->run->environment;
            g_hash_table_insert(twins, (Run *)seen->run, twin);
        }
    }
    LIST_EACH (each, builder->courses) {
        const Course *course = (*each)->course;
        Run *twin = g_hash_table_lookup(twins, latest_of(course)->run);
        if (twin && !(*each)->is_matched) {
            add_lost_metric(builder, (Report *)twin->report, course);
            add_twin_result(builder, twin, &(Result){.task = (Task *)course->task});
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
        LIST_CLEAR(twin->results);
        LIST_EACH (result, (*run)->results) {
            add_twin_result(builder, twin, result);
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
    PastBuilder builder = {arena, .past.trends = arena_address_table(arena),
                           .by_id = arena_table(arena), .subjects = names_new(arena),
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
