#include "model/history_gate.h"

#include "base/names.h"
#include "base/number.h"
#include "model/diff_load.h"
#include "model/steadiness.h"
#include "model/trend.h"
#include "stats/partition.h"
#include "stats/robust.h"
#include "stats/summary.h"
#include "stats/surprise.h"

#include <math.h>

/*
 * A history as the old side of a comparison. Each new run gets a twin, which holds for each task
 * what the history would have it be: the level since its last change, or its latest status.
 */

enum {
    FEWEST_FOR_A_LEVEL = 4, /* runs; with fewer, the latest stands for them, as any OLD would */
};

typedef struct {
    Reports twins;      /* a result of theirs is flaky if the test is known to be */
    GHashTable *trends; /* by each of the twins' values that is a level */
    size_t levels;
    size_t latest; /* values that are only the latest run's */
    size_t statuses;
} Past;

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

/* Where the new reports only guess a metric's direction, they take the history's. */
static Past past_build(Arena *arena, const Timeline *timeline, const Reports *new_reports)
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

enum {
    P_DIGITS = 6
};

/* A number that has a level to be judged by. */
typedef struct {
    Diff *diff;
    Delta *delta;
    const Trend *trend;
    double shift; /* from that level, as the trend is fitted */
} LevelRow;

typedef LIST(LevelRow) LevelRows;

static void add_rows(Arena *arena, LevelRows *rows, Diff *diff, const Past *past)
{
    LIST_EACH (delta, diff->deltas) {
        const Trend *trend = g_hash_table_lookup(past->trends, delta->old_value);
        const DeltaSide *side = &delta->sides[SIDE_NEW];
        const Measure value = trend && side->status == STATUS_MEASURED
                                  ? trend_scale(trend, side->value.value)
                                  : unmeasured();
        if (value.present) {
            const double level = trend_scale(trend, delta->sides[SIDE_OLD].value.value).value;
            LIST_PUSH(arena, *rows, (LevelRow){diff, delta, trend, value.value - level});
        }
    }
}

/* The rows whose trends may share their noise. */
typedef struct {
    Numbers shifts; /* sorted; only of those that do */
    Numbers deviations;
    Measure usual_deviation;
} RowPeers;

static const RowPeers *find_peers(Arena *arena, const LevelRows *rows)
{
    size_t count = 0;
    LIST_EACH (row, *rows) {
        count = MAX(count, row->trend->group + 1);
    }
    RowPeers *all = ARENA_ARRAY(arena, RowPeers, count);
    LIST_EACH (row, *rows) {
        const FittedSeries *series = &row->trend->series;
        RowPeers *peers = &all[row->trend->group];
        if (series->loading > 0) {
            LIST_PUSH(arena, peers->shifts, row->shift);
        }
        if (row->trend->is_log) {
            LIST_PUSH(arena, peers->deviations,
                      change_points_deviation(&series->fit, &series->values, 0));
        }
    }
    for (RowPeers *peers = all; peers < all + count; peers++) {
        numbers_sort(&peers->shifts);
        if (peers->deviations.count >= FEWEST_SHARING) {
            peers->usual_deviation = summary_of(arena, &peers->deviations).median;
        }
    }
    return all;
}

/* It may stand out as it is, or from the rest of its run. Looking twice doubles the chance. */
static double p_of(const LevelRow *row, const RowPeers *peers)
{
    const FittedSeries *series = &row->trend->series;
    const double p = surprise_p(&series->values, &series->fit, row->shift,
                                row->trend->is_log ? peers->usual_deviation : unmeasured());
    if (series->loading == 0 || peers->shifts.count < FEWEST_SHARING) {
        return p;
    }
    const double own =
        row->shift - series->loading * shared_noise_of_others(&peers->shifts, row->shift);
    const bool counts =
        own * row->shift > 0 && threshold_is_exceeded(row->delta->threshold, expm1(own));
    return 2 * (counts ? fmin(p, surprise_p(&series->own, &series->fit, own, unmeasured())) : p);
}

static void judge_numbers(Arena *arena, Comparison *comparison, const Past *past)
{
    LevelRows rows = {0};
    LIST_EACH (diff, comparison->diffs) {
        add_rows(arena, &rows, diff, past);
    }
    const RowPeers *peers = find_peers(arena, &rows);
    size_t tests = 0;
    LIST_EACH (row, rows) {
        tests += !row->trend->is_exact;
    }
    LIST_EACH (row, rows) {
        Delta *delta = row->delta;
        const double p = row->trend->is_exact
                             ? row->shift == 0
                             : p_of(row, &peers[row->trend->group]) * (double)tests;
        delta->p = measured(number_to_digits(fmin(p, 1), P_DIGITS));
        delta->test = TEST_OF_HISTORY;
        delta->low = delta->high = unmeasured();
        delta->logs = NULL;
        delta->sides[SIDE_OLD].runs = (uint32_t)row->trend->series.values.count;
        diff_judge_again(row->diff, delta);
    }
}

static void excuse_flaky_tests(Comparison *comparison)
{
    LIST_EACH (diff, comparison->diffs) {
        LIST_EACH (delta, diff->deltas) {
            if (delta->change == CHANGE_REGRESSED && delta->sides[SIDE_OLD].is_flaky) {
                delta->is_known_flaky = true;
                diff->counts[delta->change]--;
                delta->change = CHANGE_UNCHANGED;
                diff->counts[delta->change]++;
            }
        }
    }
}

static bool split(Arena *arena, const Dataset *dataset, const Strings *operands,
                  Reports sides[SIDE_COUNT], Diagnostics *diagnostics)
{
    const char *ends[SIDE_COUNT] = {operands->items[operands->count - 1], operands->items[0]};
    pairing_by_operands(arena, dataset, &STRINGS_OF(ends), sides);
    LIST_CLEAR(sides[SIDE_NEW]);
    GHashTable *old = arena_address_table(arena);
    LIST_EACH (report, sides[SIDE_OLD]) {
        g_hash_table_add(old, (Report *)*report);
    }
    LIST_EACH (report, dataset->reports) {
        if (!g_hash_table_contains(old, *report) && (*report)->runs_by != BY_SIDE) {
            LIST_PUSH(arena, sides[SIDE_NEW], *report);
        }
    }
    const bool has_both = sides[SIDE_OLD].count > 0 && sides[SIDE_NEW].count > 0;
    if (!has_both) {
        diagnostics_report(diagnostics, NULL, RULE_NOT_COMPARABLE,
                           "expected results both in the history and, apart from it, in NEW");
    }
    return has_both;
}

static bool check_one_commit(Arena *arena, const Reports *reports, Diagnostics *diagnostics)
{
    const Runs runs = dataset_runs(arena, &(Dataset){.reports = *reports}, run_is_of_history);
    const size_t count = commits_in_order(arena, runs, diagnostics_new(arena)).count;
    if (count > 1) {
        diagnostics_report(diagnostics, runs.items[0]->file, RULE_NOT_COMPARABLE,
                           "NEW is itself a history of %zu commits, but expected one run; "
                           "--recursive reads the folders in a folder as one",
                           count);
    }
    return count <= 1;
}

static bool check_past(const Past *past, const Reports sides[SIDE_COUNT], Diagnostics *diagnostics)
{
    const char *history = sides[SIDE_OLD].items[0]->source->name;
    if (past->levels + past->latest + past->statuses == 0) {
        diagnostics_report(diagnostics, sides[SIDE_NEW].items[0]->source->name, RULE_NOT_COMPARABLE,
                           "the history %s has none of this %s's tasks with the same metric and "
                           "subject; `render-table --kind trend` lists those that it has",
                           history, sides[SIDE_NEW].items[0]->kind);
        return false;
    }
    if (past->latest > 0) {
        diagnostics_report(diagnostics, history, RULE_HISTORY_SHORT,
                           "too little history for %zu of %zu values: with fewer than %d runs, or "
                           "just after a change of environment, the latest run is the old side",
                           past->latest, past->latest + past->levels, FEWEST_FOR_A_LEVEL);
    }
    return true;
}

const Comparison *history_gate_compare(Arena *arena, const Dataset *dataset,
                                       const Selection *selection, Diagnostics *diagnostics)
{
    Reports sides[SIDE_COUNT];
    if (!split(arena, dataset, &selection->criteria.operands, sides, diagnostics) ||
        !check_one_commit(arena, &sides[SIDE_NEW], diagnostics)) {
        return NULL;
    }
    const Timeline *timeline =
        timeline_build(arena, &sides[SIDE_OLD], &selection->period,
                       selection->criteria.timings ? FOLLOW_TEST_TIMES : FOLLOW_ALL, diagnostics);
    const Past past = timeline ? past_build(arena, timeline, &sides[SIDE_NEW]) : (Past){0};
    if (!timeline || !check_past(&past, sides, diagnostics)) {
        return NULL;
    }
    sides[SIDE_OLD] = past.twins;
    Comparison *comparison =
        comparison_of_sides(arena, sides, dataset->task_list, selection, diagnostics);
    if (comparison) {
        comparison->branch = timeline->branch.others.count > 0 ? timeline->branch.name : NULL;
        comparison->short_histories = past.latest;
        judge_numbers(arena, comparison, &past);
        diffs_allow_for_load(&comparison->diffs, &comparison->others);
        excuse_flaky_tests(comparison);
    }
    return comparison;
}
