#include "formats/read_context.h"

#include "base/digest.h"
#include "base/files.h"
#include "base/number.h"
#include "formats/outcome.h"
#include "stats/interval.h"

#include <math.h>
#include <string.h>

enum {
    LONGEST_SHARED_NAME = 300,
    DIGEST_DIGITS = 12
};

typedef struct {
    const Run *run;
    const Task *task;
    size_t position;
} ResultKey;

struct ReportIndex {
    Arena *arena;
    GHashTable *tasks;   /* a set */
    GHashTable *metrics; /* by id */
    GHashTable *results; /* a set of ResultKey */
};

static guint hash_task(const Task *task)
{
    guint hash =
        arena_hash_text(task->name) * 31 + (task->scope ? arena_hash_text(task->scope) : 0);
    for (TaskTrait trait = TRAIT_PROJECT; trait < TRAIT_COUNT; trait++) {
        hash = hash * 31 + (task->traits[trait] ? arena_hash_text(task->traits[trait]) : 0);
    }
    return hash;
}

static gboolean tasks_equal(const Task *left, const Task *right)
{
    for (TaskTrait trait = TRAIT_PROJECT; trait < TRAIT_COUNT; trait++) {
        if (!text_equal(left->traits[trait], right->traits[trait])) {
            return false;
        }
    }
    return left->is_crash == right->is_crash && text_equal(left->name, right->name) &&
           text_equal(left->scope, right->scope) && text_equal(left->category, right->category);
}

static guint hash_result_key(const ResultKey *key)
{
    return g_direct_hash(key->run) * 31 + g_direct_hash(key->task);
}

static gboolean result_keys_equal(const ResultKey *left, const ResultKey *right)
{
    return left->run == right->run && left->task == right->task;
}

ReportIndex *report_index_new(Arena *arena)
{
    ReportIndex *index = ARENA_NEW(arena, ReportIndex);
    *index = (ReportIndex){
        arena,
        arena_set(arena, (GHashFunc)hash_task, (GEqualFunc)tasks_equal),
        arena_table(arena),
        arena_set(arena, (GHashFunc)hash_result_key, (GEqualFunc)result_keys_equal),
    };
    return index;
}

Run *add_run(const ReadContext *reading, Run run)
{
    Run *added = ARENA_NEW(reading->arena, Run);
    *added = run;
    added->file = reading->source->name;
    added->report = reading->report;
    if (!run.subject) {
        added->subject = files_label(reading->arena, added->file);
        added->is_named_after_file = true;
    }
    LIST_PUSH(reading->arena, reading->report->runs, added);
    return added;
}

Task *add_task(const ReadContext *reading, Task task)
{
    Task *own = g_hash_table_lookup(reading->index->tasks, &task);
    if (!own) {
        own = ARENA_NEW(reading->task_arena, Task);
        *own = task;
        g_hash_table_add(reading->index->tasks, own);
        LIST_PUSH(reading->arena, reading->report->tasks, own);
    }
    return own;
}

Metric *add_metric(const ReadContext *reading, Metric metric)
{
    Metric *own = g_hash_table_lookup(reading->index->metrics, metric.id);
    if (!own) {
        own = ARENA_NEW(reading->arena, Metric);
        *own = metric;
        g_hash_table_insert(reading->index->metrics, (char *)own->id, own);
        LIST_PUSH(reading->arena, reading->report->metrics, own);
    }
    return own;
}

Metric *add_metric_named(const ReadContext *reading, const char *id, const Metric *known,
                         size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal(known[i].id, id)) {
            return add_metric(reading, known[i]);
        }
    }
    Metric *own = g_hash_table_lookup(reading->index->metrics, id);
    return own ? own : add_metric(reading, metric_infer(id, id, BETTER_LOWER));
}

static Result *append_result(const ReadContext *reading, Run *run, Task *task, Status status)
{
    const Measure score = run_is_judged(run) ? outcome_score(status) : unmeasured();
    LIST_PUSH(reading->arena, run->results, (Result){task, status, .score = score});
    return &run->results.items[run->results.count - 1];
}

/* The task's first result. Without one, it is NULL, and the caller is to add that next. */
static Result *find_result(const ReadContext *reading, Run *run, const Task *task)
{
    const ResultKey wanted = {run, task, run->results.count};
    ResultKey *key = g_hash_table_lookup(reading->index->results, &wanted);
    if (key) {
        return &run->results.items[key->position];
    }
    key = ARENA_NEW(reading->index->arena, ResultKey);
    *key = wanted;
    g_hash_table_add(reading->index->results, key);
    return NULL;
}

/* An attempt that was not made leaves the earlier one as it is, and gets a result that is dropped.
 */
static Result *add_attempt(const ReadContext *reading, Run *run, Task task, Status status,
                           bool is_retry)
{
    Task *own = add_task(reading, task);
    Result *earlier = find_result(reading, run, own);
    reading->used->retries = true;
    if (!earlier || !(is_retry || reading->options->retries)) {
        earlier = append_result(reading, run, own, STATUS_NOT_RUN);
    } else if (!status_is_attempted(status) && status_is_attempted(earlier->status)) {
        return ARENA_NEW(reading->arena, Result);
    }
    const bool has_failed = is_retry || earlier->is_flaky || status_is_failure(earlier->status);
    *earlier =
        (Result){own, status, has_failed && status == STATUS_PASS, .score = outcome_score(status)};
    return earlier;
}

Result *add_result(const ReadContext *reading, Run *run, Task task, Status status)
{
    return reading->options->retries && run_is_judged(run)
               ? add_attempt(reading, run, task, status, false)
               : append_result(reading, run, add_task(reading, task), status);
}

Result *find_or_add_result(const ReadContext *reading, Run *run, Task task)
{
    Task *own = add_task(reading, task);
    Result *result = find_result(reading, run, own);
    return result ? result : append_result(reading, run, own, STATUS_NOT_RUN);
}

Value *find_or_add_value(const ReadContext *reading, Result *result, const Metric *metric)
{
    LIST_EACH (value, result->values) {
        if (value->metric == metric) {
            return value;
        }
    }
    if (result->values.count == 0) {
        LIST_PLAN(reading->arena, result->values, 1);
    }
    LIST_PUSH(reading->arena, result->values, (Value){.metric = metric});
    return &result->values.items[result->values.count - 1];
}

void add_sample(const ReadContext *reading, Result *result, const Metric *metric, Measure sample)
{
    if (!sample.present) {
        return;
    }
    result->status = result->status == STATUS_NOT_RUN ? STATUS_MEASURED : result->status;
    /* Most values have one sample, and need no list. */
    Value *value = find_or_add_value(reading, result, metric);
    if (value->estimate.present && value->samples.count == 0) {
        LIST_PUSH(reading->arena, value->samples, value->estimate.value);
    }
    if (value->estimate.present) {
        LIST_PUSH(reading->arena, value->samples, sample.value);
    }
    value->estimate = sample;
}

Result *add_test_entry(const ReadContext *reading, Run *run, Task task, TestEntry entry)
{
    const Metric *time = add_metric(reading, (Metric)METRIC_WALL_TIME("time"));
    Result *result = add_attempt(reading, run, task, entry.status, entry.is_retry);
    result->message = outcome_message(reading->arena, entry.message);
    add_sample(reading, result, time,
               status_is_attempted(entry.status) ? entry.seconds : unmeasured());
    return result;
}

Result *add_test(const ReadContext *reading, Run *run, Task task, Status status, Measure seconds,
                 const char *message)
{
    return add_test_entry(reading, run, task, (TestEntry){status, seconds, .message = message});
}

bool has_test(const ReadContext *reading, Run *run, Task task)
{
    const ResultKey wanted = {run, .task = g_hash_table_lookup(reading->index->tasks, &task)};
    return g_hash_table_contains(reading->index->results, &wanted);
}

void add_crash(const ReadContext *reading, Run *run, const char *name, const char *message)
{
    if (run_is_judged(run)) {
        add_metric(reading, (Metric)METRIC_WALL_TIME("time"));
    }
    Task *task = add_task(reading, (Task){name, .is_crash = true});
    if (!find_result(reading, run, task)) {
        append_result(reading, run, task, STATUS_ERROR)->message =
            outcome_message(reading->arena, message);
    }
}

void value_set_margin(Value *value, Measure margin)
{
    if (value->estimate.present && margin.value > 0 &&
        isfinite(fabs(value->estimate.value) + margin.value)) {
        value->low = measured(number_tidy(value->estimate.value - margin.value));
        value->high = measured(number_tidy(value->estimate.value + margin.value));
    }
}

void value_set_error(Value *value, Measure error)
{
    const Interval interval = interval_of_error(value->estimate.value, error.value);
    if (value->estimate.present && error.present && error.value >= 0 && interval.low.present) {
        value->error = error;
        value->low = interval.low;
        value->high = interval.high;
    }
}

const char *bounded_name(Arena *arena, const char *name)
{
    const char *start = text_excerpt(arena, name, LONGEST_SHARED_NAME);
    return start == name ? name
                         : arena_printf(arena, "%s%.*s", start, DIGEST_DIGITS,
                                        digest_of(arena, (Bytes){name, strlen(name)}));
}
