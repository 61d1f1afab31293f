#include "model/overall.h"

#include "base/number.h"
#include "stats/mann_whitney.h"

typedef struct {
    const Task *task;
    const char *cluster;
    double sums[SIDE_COUNT];
    size_t counts[SIDE_COUNT];
} TaskPair;

typedef struct {
    Arena *arena;
    const Metric *metric;
    Names ids;
    LIST(TaskPair) pairs; /* numbered as the ids are */
} TaskPairs;

static TaskPair *find_pair(TaskPairs *all, const Task *task)
{
    const size_t number = names_add(&all->ids, task_group(task));
    if (number >= all->pairs.count) {
        LIST_PUSH(all->arena, all->pairs, (TaskPair){.task = task});
    }
    return &all->pairs.items[number];
}

static void add_run(TaskPairs *all, const Run *run, Side side)
{
    LIST_EACH (result, run->results) {
        const Outcome outcome = result_outcome(result, all->metric);
        if (status_is_attempted(outcome.status) && outcome.value.present &&
            !result->task->details->is_crash) {
            TaskPair *pair = find_pair(all, result->task);
            pair->cluster = pair->cluster
                                ? pair->cluster
                                : result_cluster(run, result, task_text(pair->task, TASK_CATEGORY));
            double score = outcome.value.value;
            const Numbers attempts = all->metric ? value_samples(result_value(result, all->metric))
                                                 : (Numbers){&score, .count = 1};
            LIST_EACH (attempt, attempts) {
                pair->sums[side] += *attempt;
                pair->counts[side]++;
            }
        }
    }
}

static PairedDifference test_pairs(const TaskPairs *all, const Selection *selection, Names *paired)
{
    DataPoints differences = {0};
    Measure step = measured(all->metric ? 1 : FULL_SCORE);
    LIST_EACH (pair, all->pairs) {
        if (pair->counts[SIDE_OLD] == 0 || pair->counts[SIDE_NEW] == 0 ||
            !selection_admits(selection, task_group(pair->task),
                              task_text(pair->task, TASK_CATEGORY))) {
            continue;
        }
        double means[SIDE_COUNT];
        for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
            means[side] = number_tidy(pair->sums[side] / (double)pair->counts[side]);
            step.present &= means[side] == 0 || means[side] == step.value;
        }
        names_add(paired, task_group(pair->task));
        LIST_PUSH(all->arena, differences,
                  (DataPoint){means[SIDE_NEW] - means[SIDE_OLD], 1, pair->cluster});
    }
    return paired_difference(&differences, step);
}

const Overall *overall_compare(Arena *arena, const Runs sides[SIDE_COUNT], const Metric *metric,
                               const Report *task_list, const Selection *selection)
{
    Arena *scratch = arena_new();
    TaskPairs all = {scratch, metric, .ids = names_new(scratch)};
    Overall *overall = ARENA_NEW(arena, Overall);
    for (size_t i = 0; task_list && i < task_list->tasks.count; i++) {
        find_pair(&all, task_list->tasks.items[i]);
    }
    for (Side side = SIDE_COUNT; side-- > SIDE_OLD;) {
        LIST_EACH (run, sides[side]) {
            add_run(&all, *run, side);
            overall->cluster = overall->cluster ? overall->cluster : (*run)->report->cluster;
        }
    }
    overall->tasks = names_new(arena);
    overall->difference = test_pairs(&all, selection, &overall->tasks);
    arena_drop(scratch);

    const PairedDifference *difference = &overall->difference;
    const bool is_worse = (difference->mean > 0) == (metric && metric->better == BETTER_LOWER);
    overall->change = difference->p.value > SIGNIFICANCE_LEVEL ? CHANGE_UNCHANGED
                      : is_worse                               ? CHANGE_REGRESSED
                                                               : CHANGE_IMPROVED;
    return difference->p.present ? overall : NULL;
}
