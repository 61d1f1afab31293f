#include "analysis/scoring/benchmarks.h"

#include "analysis/scoring/grid.h"

bool report_is_listed(const Report *report, const Names *listed)
{
    LIST_EACH (task, report->tasks) {
        if (names_find(listed, (*task)->id, NULL)) {
            return report_has(report, run_suits_grid);
        }
    }
    return false;
}

/* A union-find forest, in which the earliest report of a benchmark is its root. */
typedef struct {
    size_t *parents;
    GHashTable *owners; /* from a task's id to the entry of the first report that has it */
} ReportForest;

static size_t root_of(const ReportForest *forest, size_t report)
{
    while (forest->parents[report] != report) {
        report = forest->parents[report] = forest->parents[forest->parents[report]];
    }
    return report;
}

static void join_by_task(const ReportForest *forest, size_t report, const char *id)
{
    const size_t *owner = g_hash_table_lookup(forest->owners, id);
    if (!owner) {
        g_hash_table_insert(forest->owners, (char *)id, &forest->parents[report]);
        return;
    }
    const size_t left = root_of(forest, *owner);
    const size_t right = root_of(forest, report);
    forest->parents[MAX(left, right)] = MIN(left, right);
}

Benchmarks benchmarks_find(Arena *arena, const Reports *reports, const Names *listed)
{
    g_autoptr(Arena) scratch = arena_new();
    const ReportForest forest = {ARENA_ARRAY(scratch, size_t, reports->count),
                                 arena_table(scratch)};
    for (size_t i = 0; i < reports->count && reports->count > 1; i++) {
        forest.parents[i] = i;
        LIST_EACH (task, reports->items[i]->tasks) {
            const char *id = (*task)->id;
            join_by_task(&forest, i, names_find(listed, id, NULL) ? listed->list.items[0] : id);
        }
    }
    Benchmarks benchmarks = {0};
    size_t *numbers = ARENA_ARRAY(scratch, size_t, reports->count);
    for (size_t i = 0; i < reports->count; i++) {
        const size_t root = root_of(&forest, i);
        if (root == i) {
            numbers[i] = benchmarks.count;
            LIST_PUSH(arena, benchmarks, (Reports){0});
        }
        LIST_PUSH(arena, benchmarks.items[numbers[root]], reports->items[i]);
    }
    return benchmarks;
}
