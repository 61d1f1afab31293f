#include "model/grid.h"

#include "base/names.h"
#include "base/timestamp.h"
#include "model/grid_intervals.h"
#include "model/unique_labels.h"

#include <string.h>

bool run_suits_grid(const Run *run)
{
    return (run_is_judged(run) || run->kind == RUN_TABLE) && run->report->runs_by != BY_SIDE &&
           !run_is_of_history(run);
}

static void add_subjects(Arena *arena, Grid *grid, const Runs *runs)
{
    Identities identities = {0};
    LIST_EACH (each, *runs) {
        const Run *run = *each;
        Identity identity = {.name = run->subject};
        LIST_PUSH(arena, identity.traits, run->backend);
        LIST_PUSH(arena, identity.traits, run->edition);
        LIST_PUSH(arena, identity.traits, timestamp_day(arena, run->time));
        identity_add_file(arena, &identity, run->file);
        LIST_PUSH(arena, identities, identity);
        grid->kind = each == runs->items || run->kind == grid->kind ? run->kind : RUN_TASKS;
        grid->is_numeric |= !run_is_judged(run);
        LIST_EACH (metric, run->report->chosen) {
            if (!run_is_judged(run) && !report_has_metric_tasks(run->report)) {
                metrics_add(arena, &grid->metrics, *metric);
            }
        }
    }
    const Strings labels = unique_labels(arena, &identities);
    for (size_t i = 0; i < labels.count; i++) {
        LIST_PUSH(arena, grid->subjects,
                  (Subject){.label = labels.items[i], .run = runs->items[i]});
    }
}

static int compare_labels(const Subject *left, const Subject *right)
{
    return text_compare(left->label, right->label);
}

static int compare_naturally(const Subject *left, const Subject *right)
{
    return text_compare_naturally(left->label, right->label);
}

static int compare_fullness(const Subject *left, const Subject *right)
{
    const int by_rows = COMPARE(right->run->results.count, left->run->results.count);
    return by_rows ? by_rows : compare_labels(left, right);
}

static int compare_standings(const Subject *left, const Subject *right)
{
    const int by_score = measure_compare(left->standing, right->standing);
    return by_score ? by_score : compare_labels(left, right);
}

static int compare_files(const Subject *left, const Subject *right)
{
    return text_compare(left->run->file, right->run->file);
}

/* The rows of one metric, or of none. */
typedef struct {
    Arena *arena;
    Grid *grid;
    const Metric *metric;
    Names ids;
    size_t first; /* the row that the ids are numbered from */
} RowBlock;

static void add_row(RowBlock *block, const Task *task, const Metric *metric)
{
    Grid *grid = block->grid;
    const size_t number = block->first + names_add(&block->ids, task->id);
    if (number == grid->rows.count) {
        GridRow row = {task, NULL, task_text(task, TASK_CATEGORY), .weight = task_weight(task)};
        if (grid->metrics.count > 1 && block->metric) {
            row.category = arena_printf(block->arena, "%s%s%s", block->metric->id,
                                        row.category ? ": " : "", row.category ? row.category : "");
        }
        LIST_PUSH(block->arena, grid->rows, row);
        grid->weighted |= row.weight != grid->rows.items[0].weight;
    }
    GridRow *row = &grid->rows.items[number];
    row->metric = row->metric ? row->metric : metric;
}

/* Whether the result belongs among the block's rows, and then of which metric. */
static bool belongs(const RowBlock *block, const Run *run, const Result *result,
                    const Metric **metric)
{
    const bool is_first = block->first == 0;
    *metric = NULL;
    if (run_is_judged(run)) {
        return is_first;
    }
    if (report_has_metric_tasks(run->report)) {
        *metric = metrics_find(&run->report->chosen, result_values(result)->metric);
        return is_first && *metric;
    }
    *metric = metrics_find(&run->report->chosen, block->metric);
    /* A task has a row only for the metrics that it has, or one row if it has none. */
    return *metric && (result_value(result, *metric) || (is_first && !result_values(result)));
}

static void add_rows(RowBlock *block, const Report *task_list)
{
    for (size_t i = 0; task_list && i < task_list->tasks.count; i++) {
        add_row(block, task_list->tasks.items[i], block->metric);
    }
    LIST(Subject) fullest_first = {0};
    LIST_EACH (subject, block->grid->subjects) {
        LIST_PUSH(block->arena, fullest_first, *subject);
    }
    LIST_SORT(fullest_first, compare_fullness);
    LIST_EACH (subject, fullest_first) {
        LIST_EACH (result, subject->run->results) {
            const Metric *metric = NULL;
            if (belongs(block, subject->run, result, &metric)) {
                add_row(block, result->task, metric);
            }
        }
    }
}

static void place_results(const RowBlock *block, Subject *subject)
{
    LIST_EACH (result, subject->run->results) {
        const Metric *metric = NULL;
        /* Most runs have their tasks in the order of the rows. */
        size_t number = (size_t)(result - subject->run->results.items);
        const Strings *ids = &block->ids.list;
        if (belongs(block, subject->run, result, &metric) &&
            ((number < ids->count && ids->items[number] == result->task->id) ||
             names_find(&block->ids, result->task->id, &number))) {
            subject->results[block->first + number] = result;
        }
    }
}

static void fill(Arena *arena, Grid *grid)
{
    const size_t count = MAX(grid->metrics.count, 1);
    RowBlock *blocks = ARENA_ARRAY(arena, RowBlock, count);
    for (size_t i = 0; i < count; i++) {
        blocks[i] = (RowBlock){arena, grid, i < grid->metrics.count ? grid->metrics.items[i] : NULL,
                               names_new(arena), grid->rows.count};
        add_rows(&blocks[i], grid->task_list);
    }
    LIST_EACH (subject, grid->subjects) {
        subject->results = ARENA_ARRAY(arena, const Result *, grid->rows.count);
        for (size_t i = 0; i < count; i++) {
            place_results(&blocks[i], subject);
        }
    }
}

/* A wide table's cell has one value, whatever unit another file gives that column. */
static const Metric *metric_at(const Grid *grid, const Subject *subject, size_t row)
{
    const Result *result = subject->results[row];
    const bool is_cell = result && report_has_metric_tasks(subject->run->report);
    return is_cell ? result_values(result)->metric : grid->rows.items[row].metric;
}

Outcome grid_outcome(const Grid *grid, const Subject *subject, size_t row)
{
    return result_outcome(subject->results[row], metric_at(grid, subject, row));
}

const Value *grid_value(const Grid *grid, const Subject *subject, size_t row)
{
    return grid_outcome(grid, subject, row).status == STATUS_MEASURED
               ? result_value(subject->results[row], metric_at(grid, subject, row))
               : NULL;
}

static void count(Tally *tally, const Grid *grid, const Subject *subject, size_t row)
{
    const Outcome outcome = grid_outcome(grid, subject, row);
    tally_add(tally, outcome.status, outcome.value, grid->rows.items[row].weight);
    tally->flaky += outcome.is_flaky;
}

static void score_if_shared(Grid *grid, size_t row)
{
    bool some_did = false;
    bool some_did_not = false;
    LIST_EACH (subject, grid->subjects) {
        if (tally_was_run(&subject->tally)) {
            const bool attempted = status_is_attempted(grid_outcome(grid, subject, row).status);
            some_did |= attempted;
            some_did_not |= !attempted;
        }
    }
    grid->task_sets_differ |= some_did && some_did_not;
    if (!some_did || some_did_not) {
        return;
    }
    grid->shared_count++;
    grid->rows.items[row].is_shared = true;
    LIST_EACH (subject, grid->subjects) {
        if (tally_was_run(&subject->tally)) {
            count(&subject->shared, grid, subject, row);
        }
    }
}

static void score(Grid *grid)
{
    LIST_EACH (subject, grid->subjects) {
        for (size_t row = 0; row < grid->rows.count; row++) {
            count(&subject->tally, grid, subject, row);
        }
    }
    if (grid->is_numeric) {
        return;
    }
    for (size_t row = 0; row < grid->rows.count; row++) {
        score_if_shared(grid, row);
    }
    LIST_EACH (subject, grid->subjects) {
        subject->standing =
            tally_score(grid_has_shared_score(grid) ? &subject->shared : &subject->tally);
    }
}

/* Rows of plain numbers may have any unit and direction, so only their ranks add up. */
static void rank_numbers(Arena *arena, Grid *grid, const Selection *selection)
{
    MeanRanks ranks = mean_ranks_new(arena, grid->subjects.count);
    Measure *values = ARENA_ARRAY(arena, Measure, grid->subjects.count);
    for (size_t row = 0; row < grid->rows.count; row++) {
        const GridRow *own = &grid->rows.items[row];
        if (selection_admits(selection, own->task->id, own->category)) {
            for (size_t i = 0; i < grid->subjects.count; i++) {
                values[i] = grid_outcome(grid, &grid->subjects.items[i], row).value;
            }
            mean_ranks_add(&ranks, values, own->metric && own->metric->better == BETTER_LOWER);
        }
    }
    for (size_t i = 0; i < grid->subjects.count; i++) {
        grid->subjects.items[i].standing = mean_ranks_share(&ranks, i);
    }
}

const Grid *grid_of_runs(Arena *arena, const Runs *runs, const Report *task_list,
                         const Selection *selection)
{
    Grid *grid = ARENA_NEW(arena, Grid);
    grid->task_list = task_list;
    add_subjects(arena, grid, runs);
    fill(arena, grid);
    score(grid);
    if (selection->intervals && !grid->is_numeric) {
        grid_add_intervals(arena, grid);
    }
    if (selection->order == ORDER_SCORE && grid->is_numeric) {
        rank_numbers(arena, grid, selection);
    }
    if (selection->order == ORDER_USUAL && grid->is_numeric) {
        LIST_SORT(grid->subjects, compare_files);
    } else if (selection->order == ORDER_NAME) {
        LIST_SORT(grid->subjects, compare_naturally);
    } else if (selection->order != ORDER_GIVEN) {
        LIST_SORT(grid->subjects, compare_standings);
    }
    grid->left_out = selection_trim(selection, &grid->subjects.count);
    return grid;
}

const Grid *grid_build(Arena *arena, const Dataset *dataset, const Selection *selection)
{
    const Runs runs = dataset_runs(arena, dataset, run_suits_grid);
    return grid_of_runs(arena, &runs, dataset->task_list, selection);
}

bool grid_has_shared_score(const Grid *grid)
{
    return grid->task_sets_differ && grid->shared_count > 0;
}

const char *grid_cluster(const Grid *grid)
{
    LIST_EACH (subject, grid->subjects) {
        if (subject->run->report->cluster) {
            return subject->run->report->cluster;
        }
    }
    return NULL;
}

Tally grid_total(const Grid *grid)
{
    Tally total = {0};
    LIST_EACH (subject, grid->subjects) {
        for (size_t row = 0; row < grid->rows.count; row++) {
            count(&total, grid, subject, row);
        }
    }
    return total;
}

/* At depth 2, "org.example.io.FileTest" is in "org.example". */
static const char *category_at(Arena *arena, const char *category, size_t depth)
{
    static const char separators[] = "./:";
    if (!category || depth == 0) {
        return category;
    }
    const char *end = category;
    for (size_t part = 0; part < depth && *end; part++) {
        end += strspn(end, separators);
        end += strcspn(end, separators);
    }
    return arena_strndup(arena, category, (size_t)(end - category));
}

Categories grid_categories(Arena *arena, const Grid *grid, const Selection *selection)
{
    Categories categories = {0};
    Names names = names_new(arena);
    const GridRow *previous = NULL;
    size_t number = 0;
    for (size_t row = 0; row < grid->rows.count; row++) {
        const GridRow *own = &grid->rows.items[row];
        if (!selection_admits(selection, own->task->id, own->category)) {
            continue;
        }
        /* The tests of a suite stand together. */
        if (!previous || previous->category != own->category) {
            const char *name = category_at(arena, own->category, selection->depth);
            number = names_add(&names, name ? name : "");
            if (number >= categories.count) {
                LIST_PUSH(arena, categories,
                          (CategoryTallies){name, ARENA_ARRAY(arena, Tally, grid->subjects.count)});
            }
        }
        previous = own;
        for (size_t i = 0; i < grid->subjects.count; i++) {
            count(&categories.items[number].tallies[i], grid, &grid->subjects.items[i], row);
        }
    }
    return categories;
}
