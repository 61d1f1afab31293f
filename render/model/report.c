#include "model/report.h"

#include "base/files.h"

bool report_has(const Report *report, Part part)
{
    switch (part) {
    case PART_ANY:
        return true;
    case PART_RANKING:
        return report->ranking != NULL;
    case PART_RUNS:
        return report->runs.count > 0;
    case PART_TIMING:
        return report->timing != NULL;
    case PART_PAIR:
        return report->pair != NULL;
    case PART_COMPARABLE:
        return report->pair || report->timing || report->runs.count > 0;
    }
    g_assert_not_reached();
}

size_t dataset_count(const Dataset *dataset, Part part)
{
    size_t count = 0;
    LIST_EACH (report, dataset->reports) {
        count += report_has(*report, part);
    }
    return count;
}

const Ranking *dataset_ranking(const Dataset *dataset)
{
    LIST_EACH (report, dataset->reports) {
        if ((*report)->ranking) {
            return (*report)->ranking;
        }
    }
    return NULL;
}

const TaskList *dataset_tasks(const Dataset *dataset)
{
    return dataset->task_list ? dataset->task_list->tasks : NULL;
}

void dataset_refuse_overwriting(const Dataset *dataset, const char *path, Diagnostics *diagnostics)
{
    bool is_input = dataset->task_list && files_are_same(dataset->task_list->source->name, path);
    LIST_EACH (report, dataset->reports) {
        is_input |= files_are_same((*report)->source->name, path);
    }
    if (is_input) {
        diagnostics_report(diagnostics, path, RULE_USAGE,
                           "this is an input, so it cannot be an output too");
    }
}

Runs dataset_runs(Arena *arena, const Dataset *dataset)
{
    Runs runs = {0};
    LIST_EACH (report, dataset->reports) {
        LIST_EACH (run, (*report)->runs) {
            LIST_PUSH(arena, runs, *run);
        }
    }
    return runs;
}

Timings dataset_timings(Arena *arena, const Dataset *dataset)
{
    Timings timings = {0};
    LIST_EACH (report, dataset->reports) {
        if ((*report)->timing) {
            LIST_PUSH(arena, timings, (*report)->timing);
        }
    }
    return timings;
}
