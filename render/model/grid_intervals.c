#include "model/grid_intervals.h"

/* Attempts at one task are not independent, so they form a cluster unless they have another. */
DataPoint grid_data_point(const Grid *grid, const Subject *subject, size_t row)
{
    const GridRow *own = &grid->rows.items[row];
    const char *cluster = result_cluster(subject->run, grid_result(grid, subject, row),
                                         task_text(own->task, TASK_CATEGORY));
    return (DataPoint){grid_outcome(grid, subject, row).value.value, own->weight,
                       cluster ? cluster : task_group(own->task)};
}

static Interval score_interval(const Grid *grid, const Subject *subject, bool only_shared)
{
    Arena *scratch = arena_new();
    DataPoints scores = {0};
    for (size_t row = 0; row < grid->rows.count; row++) {
        const GridRow *own = &grid->rows.items[row];
        const Outcome outcome = grid_outcome(grid, subject, row);
        if (status_is_attempted(outcome.status) && outcome.value.present && own->weight > 0 &&
            (own->is_shared || !only_shared)) {
            LIST_PUSH(scratch, scores, grid_data_point(grid, subject, row));
        }
    }
    const Interval interval = interval_of_score(&scores, FULL_SCORE);
    arena_drop(scratch);
    return interval;
}

/* As the order does, the ranks rest on the tasks that all have attempted. */
void grid_add_intervals(Arena *arena, Grid *grid)
{
    Contenders contenders = {0};
    LIST_EACH (subject, grid->subjects) {
        subject->interval = score_interval(grid, subject, false);
        grid->has_intervals |= subject->interval.low.present;
        const Interval ranked =
            grid->task_sets_differ ? score_interval(grid, subject, true) : subject->interval;
        LIST_PUSH(arena, contenders, (Contender){subject->standing, ranked.low, ranked.high});
    }
    const RankRange *ranks = rank_ranges(arena, &contenders, false);
    for (size_t i = 0; grid->subjects.count > 1 && i < grid->subjects.count; i++) {
        grid->subjects.items[i].ranks = ranks[i];
    }
}
