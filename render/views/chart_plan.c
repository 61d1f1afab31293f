#include "views/chart_plan.h"

#include "base/file_name.h"
#include "model/sheet.h"

#include <math.h>

enum {
    MOST_MATRIX_ROWS = 120,
    MOST_GROUPS = 40,
    MOST_DEPTH = 8,
    UNLIKE_RATIO = 5, /* between the largest values of two measures */
    SLOWEST_SHOWN = 20,
};

static const char *const reading_order[] = {"leaderboard", "live", "matrix", "compare", "perf"};

/* A test report need not give times. A benchmark that has none is news. */
static bool is_worth_drawing(const Timing *timing)
{
    LIST_EACH (series, timing->series) {
        LIST_EACH (workload, series->workloads) {
            if (workload->samples.count > 0) {
                return true;
            }
        }
    }
    return !timing->slowest_first;
}

/* What the reports that may share the chart have in common; NULL if it is to have its own. */
static const char *find_kinship(Arena *arena, const Report *report, Part part)
{
    if (part == PART_RUNS) {
        const char *genre = report->runs.items[0]->genre;
        return text_equal(genre, "table") ? NULL : genre ? genre : report->format;
    }
    if (part == PART_TIMING) {
        const Timing *timing = report->timing;
        LIST_EACH (series, timing->series) {
            if (series->baseline) {
                return NULL;
            }
        }
        const char *unit = timing->quantity.unit;
        return unit ? arena_printf(arena, "%s-%s", report->format, unit) : report->format;
    }
    return part == PART_PAIR ? report->format : NULL;
}

/* In a mixed set, a list that has none of a report's tasks was meant for the others. */
static bool is_covered(const Report *report, const TaskList *list)
{
    LIST_EACH (run, report->runs) {
        LIST_EACH (result, (*run)->results) {
            if (names_find(&list->ids, result->task, NULL)) {
                return true;
            }
        }
    }
    return text_equal(report->format, "run");
}

/* An exhibit for each kinship, named after that or after its one file. */
static ChartPlans gather(Arena *arena, const Dataset *dataset, const Chart *chart)
{
    ChartPlans plans = {0};
    Names keys = names_new(arena);
    /* Nothing says which of two runs is the old one. */
    const Part part = chart->part == PART_COMPARABLE ? PART_PAIR : chart->part;
    LIST_EACH (each, dataset->reports) {
        const Report *report = *each;
        if (!report_has(report, part) ||
            (part == PART_TIMING && !is_worth_drawing(report->timing))) {
            continue;
        }
        const char *kinship = find_kinship(arena, report, part);
        const size_t number =
            names_add(&keys, kinship ? kinship : arena_printf(arena, "/%s", report->source->name));
        if (number >= plans.count) {
            const char *name = kinship ? kinship : file_name_stem(arena, report->source->name);
            LIST_PUSH(arena, plans, (ChartPlan){name, .chart = chart});
        }
        if (dataset->task_list && is_covered(report, dataset_tasks(dataset))) {
            plans.items[number].dataset.task_list = dataset->task_list;
        }
        LIST_PUSH(arena, plans.items[number].dataset.reports, report);
    }
    return plans;
}

static bool is_better_grouped(const Grid *grid)
{
    bool has_categories = false;
    LIST_EACH (task, grid->tasks) {
        has_categories |= task->category != NULL;
    }
    return (grid->tasks.count > MOST_MATRIX_ROWS && has_categories) ||
           grid->tasks.count * grid->subjects.count > SHEET_MOST_CELLS;
}

/* The finest grouping that is short enough, unless that would leave only one group. */
static size_t choose_depth(Arena *arena, const Grid *grid)
{
    size_t chosen = 0;
    const bool is_short = grid_sections(arena, grid, &(Selection){0}).count <= MOST_GROUPS;
    for (size_t depth = 1; !is_short && depth <= MOST_DEPTH; depth++) {
        const size_t count = grid_sections(arena, grid, &(Selection){.depth = depth}).count;
        chosen = count > 1 && count <= MOST_GROUPS ? depth : chosen;
    }
    return chosen;
}

static bool have_unlike_ranges(const Grid *grid)
{
    double least = INFINITY;
    double most = 0;
    for (size_t task = 0; task < grid->tasks.count; task++) {
        double reach = 0;
        LIST_EACH (subject, grid->subjects) {
            const Measure value = subject->cells[task]->value;
            reach = value.present ? fmax(reach, fabs(value.value)) : reach;
        }
        least = reach > 0 ? fmin(least, reach) : least;
        most = fmax(most, reach);
    }
    return most > UNLIKE_RATIO * least;
}

/* Sets its options. False if the chart does not suit these reports after all. */
static bool tailor(ChartPlan *plan)
{
    Arena *scratch = arena_new();
    Selection *selection = &plan->options.selection;
    bool suits = true;
    if (plan->chart->part == PART_RUNS) {
        const Grid *grid = grid_build(scratch, &plan->dataset, selection);
        const bool is_matrix = plan->chart->draw == draw_matrix;
        selection->group = is_matrix && is_better_grouped(grid);
        selection->depth = selection->group ? choose_depth(scratch, grid) : 0;
        plan->options.scale_each = grid->is_numeric && have_unlike_ranges(grid);
        suits = is_matrix || !grid->is_numeric;
    } else if (plan->chart->part == PART_TIMING) {
        const Timing *timing = plan->dataset.reports.items[0]->timing;
        selection->top = timing->slowest_first ? SLOWEST_SHOWN : 0;
    }
    arena_drop(scratch);
    return suits;
}

static int compare_names(const ChartPlan *left, const ChartPlan *right)
{
    return text_compare(left->name, right->name);
}

static const char *qualify(Arena *arena, const Chart *chart, const char *name)
{
    const char *prefix = arena_printf(arena, "%s-", chart->name);
    return g_str_has_prefix(name, prefix) ? name : arena_printf(arena, "%s%s", prefix, name);
}

ChartPlans chart_plans(Arena *arena, const Dataset *dataset)
{
    ChartPlans all = {0};
    Names names = names_new(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(reading_order); i++) {
        const Chart *chart = chart_named(reading_order[i]);
        ChartPlans plans = gather(arena, dataset, chart);
        LIST_SORT(plans, compare_names);
        LIST_EACH (plan, plans) {
            const char *name = plans.count == 1 ? chart->name : qualify(arena, chart, plan->name);
            if (tailor(plan)) {
                name = names_add_numbered(&names, file_name_slug(arena, name));
                plan->name = file_name_slug(arena, name);
                LIST_PUSH(arena, all, *plan);
            }
        }
    }
    return all;
}
