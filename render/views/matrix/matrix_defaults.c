/* How a matrix is shown when nobody has said. */
#include "analysis/history/timeline.h"
#include "views/matrix/matrix_layout.h"

#include <math.h>

enum {
    MOST_MATRIX_ROWS = 120,
    MOST_UNGROUPED_RESULTS = 1000, /* rows; the scores and a table say more than a longer matrix */
    MOST_GROUPS = 40,
    MOST_RIVALS = 16,
    MOST_COMMITS = 20,
    MOST_DEPTH = 8,
    UNLIKE_RATIO = 5, /* between the largest values of two measures */
};

static bool is_better_grouped(const Grid *grid)
{
    bool has_categories = false;
    LIST_EACH (row, grid->rows) {
        has_categories |= row->category != NULL;
    }
    return (grid->rows.count > MOST_MATRIX_ROWS && has_categories) ||
           grid->rows.count * grid->subjects.count > MATRIX_MOST_CELLS;
}

/* The finest grouping that is short enough, unless that would leave only one group. */
static size_t choose_depth(Arena *arena, const Grid *grid)
{
    size_t chosen = 0;
    const bool is_short = grid_categories(arena, grid, &(Selection){0}).count <= MOST_GROUPS;
    for (size_t depth = 1; !is_short && depth <= MOST_DEPTH; depth++) {
        const size_t count = grid_categories(arena, grid, &(Selection){.depth = depth}).count;
        chosen = count > 1 && count <= MOST_GROUPS ? depth : chosen;
    }
    return chosen;
}

static bool have_unlike_ranges(const Grid *grid)
{
    double least = INFINITY;
    double most = 0;
    for (size_t task = 0; task < grid->rows.count; task++) {
        double reach = 0;
        LIST_EACH (subject, grid->subjects) {
            const Measure value = grid_outcome(grid, subject, task).value;
            reach = value.present ? fmax(reach, fabs(value.value)) : reach;
        }
        least = reach > 0 ? fmin(least, reach) : least;
        most = fmax(most, reach);
    }
    return most > UNLIKE_RATIO * least;
}

bool matrix_default_options(const Dataset *dataset, ViewOptions *options)
{
    Selection *selection = &options->selection;
    const VotesKind votes = dataset->reports.items[0]->votes.kind;
    if (votes != VOTES_NONE) {
        selection->top = MOST_RIVALS;
        return votes == VOTES_PAIRED;
    }
    g_autoptr(Arena) scratch = arena_new();
    const Timeline *timeline = NULL;
    if (dataset->reports.items[0]->runs_by == BY_COMMIT) {
        selection->period.last = MOST_COMMITS;
        timeline = timeline_build(scratch, &dataset->reports, &selection->period, FOLLOW_CHOSEN,
                                  diagnostics_new(scratch));
    }
    const Runs runs = timeline ? timeline_judged_runs(scratch, timeline)
                               : dataset_runs(scratch, dataset, run_suits_grid);
    const Grid *grid = grid_of_runs(scratch, &runs, dataset->task_list, selection);
    selection->group = is_better_grouped(grid);
    selection->depth = selection->group ? choose_depth(scratch, grid) : 0;
    options->scale_each = grid->is_numeric && have_unlike_ranges(grid);
    const bool is_worth_drawing =
        selection->group || grid->is_numeric || grid->rows.count <= MOST_UNGROUPED_RESULTS;
    return runs.count > 0 && is_worth_drawing;
}

const char *matrix_family(Arena *arena G_GNUC_UNUSED, const Report *report,
                          const ViewOptions *options G_GNUC_UNUSED)
{
    if (report->runs_by == BY_COMMIT) {
        return report_has(report, run_is_judged) ? view_history_family(report) : NULL;
    }
    if (!report_has(report, run_suits_grid)) {
        return NULL;
    }
    const RunKind kind = report->runs.items[0]->kind;
    if (kind == RUN_TABLE) {
        /* A harness writes a file for each subject, and a table of several is whole by itself. */
        return report->runs.count == 1 && !report->is_standalone ? report->format : "";
    }
    return run_kind_id(kind) ? run_kind_id(kind) : report->format;
}
