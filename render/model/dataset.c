#include "model/dataset.h"

Runs dataset_runs(Arena *arena, const Dataset *dataset, RunTest *is_wanted)
{
    Runs runs = {0};
    LIST_EACH (report, dataset->reports) {
        LIST_EACH (run, (*report)->runs) {
            if (is_wanted(*run)) {
                LIST_PUSH(arena, runs, *run);
            }
        }
    }
    return runs;
}

bool report_has(const Report *report, RunTest *is_wanted)
{
    LIST_EACH (run, report->runs) {
        if (is_wanted(*run)) {
            return true;
        }
    }
    return false;
}

bool run_is_judged(const Run *run)
{
    return run->kind < RUN_TABLE;
}

bool run_is_busy(const Run *run)
{
    return run->load.present && run->load.value >= 1;
}

bool run_is_of_history(const Run *run)
{
    return run->report->is_history;
}

static bool is_of_benchmarks(const Run *run)
{
    return run->kind == RUN_BENCHMARKS;
}

bool run_is_timed_by_tests(const Run *run)
{
    return run->kind == RUN_TESTS && !report_has(run->report, is_of_benchmarks);
}

size_t run_votes(const Run *run)
{
    return (size_t)run->results.items[run->results.count - 1].values.items->estimate.value;
}

Metrics runs_metrics(Arena *arena, const Runs *runs)
{
    Metrics metrics = {0};
    const Report *previous = NULL;
    LIST_EACH (run, *runs) {
        for (size_t i = 0; (*run)->report != previous && i < (*run)->report->chosen.count; i++) {
            metrics_add(arena, &metrics, (*run)->report->chosen.items[i]);
        }
        previous = (*run)->report;
    }
    return metrics;
}

static const char *describe(const Metric *metric)
{
    return metric->name ? metric->name : "wall time";
}

bool runs_measure_alike(const Runs *runs, Diagnostics *diagnostics)
{
    LIST_EACH (run, *runs) {
        if ((*run)->report->has_asked_metrics || (*run)->kind == RUN_TABLE) {
            return true;
        }
    }
    LIST_EACH (run, *runs) {
        const Report *first = runs->items[0]->report;
        const Report *report = (*run)->report;
        if (!metrics_find(&first->chosen, report->chosen.items[0])) {
            diagnostics_report(diagnostics, report->source->name, RULE_UNLIKE_QUANTITIES,
                               "this measures %s, but %s measures %s; choose a --metric that both "
                               "have, or --metric all",
                               describe(report->chosen.items[0]), first->source->name,
                               describe(first->chosen.items[0]));
            return false;
        }
    }
    return true;
}

const Value *result_value(const Result *result, const Metric *metric)
{
    LIST_EACH (value, result->values) {
        if (metric_is_like(value->metric, metric)) {
            return value;
        }
    }
    return NULL;
}

Outcome result_outcome(const Result *result, const Metric *metric)
{
    if (!result) {
        return (Outcome){.status = STATUS_NOT_RUN};
    }
    if (!metric || result->status != STATUS_MEASURED) {
        return (Outcome){result->status, result->score, result->is_flaky};
    }
    const Value *value = result_value(result, metric);
    return value && value->estimate.present ? (Outcome){STATUS_MEASURED, .value = value->estimate}
                                            : (Outcome){.status = STATUS_NOT_RUN};
}

const char *result_cluster(const Run *run, const Result *result, const char *category)
{
    const bool is_by_category = text_equal(run->report->cluster, CLUSTER_BY_CATEGORY);
    return is_by_category && !result->cluster ? category : result->cluster;
}

Numbers value_samples(const Value *value)
{
    if (!value || !value->estimate.present) {
        return (Numbers){0};
    }
    return value->samples.count > 0 ? value->samples
                                    : (Numbers){(double *)&value->estimate.value, .count = 1};
}

Measure result_seconds(const Result *result)
{
    LIST_EACH (value, result->values) {
        if (result->status != STATUS_MEASURED && metric_is_in_seconds(value->metric)) {
            return value->estimate;
        }
    }
    return unmeasured();
}

const char *task_group(const Task *task)
{
    return task->group ? task->group : task->id;
}

double task_weight(const Task *task)
{
    return task->weight.present ? task->weight.value : 1;
}

const Result *report_beyond_bound(const Report *report)
{
    LIST_EACH (run, report->runs) {
        LIST_EACH (result, (*run)->results) {
            const Measure ratio = result->values.count ? result->values.items->ratio : unmeasured();
            if (report->bound.present && ratio.present && ratio.value > report->bound.value) {
                return result;
            }
        }
    }
    return NULL;
}

const char *run_kind_id(RunKind kind)
{
    static const char *const ids[RUN_REVIEW + 1] = {[RUN_TESTS] = "tests",
                                                    [RUN_AUDIT] = "audit",
                                                    [RUN_PROMPTS] = "prompts",
                                                    [RUN_TABLE] = "table"};
    return ids[kind];
}

const char *verdict_id(Verdict verdict)
{
    static const char *const ids[] = {
        [VERDICT_PASS] = "PASS", [VERDICT_REJECT] = "REJECT", [VERDICT_ERROR] = "ERROR"};
    return ids[verdict];
}
