#include "views/chart_plan.h"

#include "base/file_name.h"
#include "base/names.h"
#include "model/grid.h"

/* In a mixed set, a list that has none of a report's tasks was meant for the others. */
static bool is_covered(const Report *report, const Names *listed)
{
    LIST_EACH (task, report->tasks) {
        if (report_has(report, run_suits_grid) && names_find(listed, (*task)->id, NULL)) {
            return true;
        }
    }
    return text_equal(report->format, "run");
}

/* A plan for each family, named after that or after its one file. */
static ChartPlans gather(Arena *arena, const Dataset *dataset, const View *view,
                         const Names *listed, const ViewOptions *options)
{
    ChartPlans plans = {0};
    Names keys = names_new(arena);
    LIST_EACH (each, dataset->reports) {
        const Report *report = *each;
        const bool may_suit = view->family && (view->history || !report->is_history);
        const char *name = may_suit ? view->family(arena, report, options) : NULL;
        if (!name) {
            continue;
        }
        const size_t number =
            names_add(&keys, *name ? name : arena_printf(arena, "/%s", report->source->name));
        if (number >= plans.count) {
            LIST_PUSH(arena, plans,
                      (ChartPlan){*name ? name : file_name_stem(arena, report->source->name),
                                  .chart = view, .options = *options});
        }
        if (is_covered(report, listed)) {
            plans.items[number].dataset.task_list = dataset->task_list;
        }
        LIST_PUSH(arena, plans.items[number].dataset.reports, report);
    }
    return plans;
}

static int compare_names(const ChartPlan *left, const ChartPlan *right)
{
    return text_compare(left->name, right->name);
}

static const char *qualify(Arena *arena, const View *chart, const char *name)
{
    const char *prefix = arena_printf(arena, "%s-", chart->name);
    return g_str_has_prefix(name, prefix) ? name : arena_printf(arena, "%s%s", prefix, name);
}

ChartPlans chart_plans(Arena *arena, const Dataset *dataset, const ViewOptions *options)
{
    ChartPlans all = {0};
    Names names = names_new(arena);
    Names listed = names_new(arena);
    for (size_t i = 0; dataset->task_list && i < dataset->task_list->tasks.count; i++) {
        names_add(&listed, dataset->task_list->tasks.items[i]->id);
    }
    for (const View *const *view = views; *view; view++) {
        ChartPlans plans = gather(arena, dataset, *view, &listed, options);
        LIST_SORT(plans, compare_names);
        LIST_EACH (plan, plans) {
            const char *name = plans.count == 1 ? (*view)->name : qualify(arena, *view, plan->name);
            if (!(*view)->tailor || (*view)->tailor(&plan->dataset, &plan->options)) {
                name = names_add_numbered(&names, file_name_slug(arena, name));
                plan->name = file_name_slug(arena, name);
                LIST_PUSH(arena, all, *plan);
            }
        }
    }
    return all;
}
