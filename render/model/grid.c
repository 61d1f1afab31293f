#include "model/grid.h"

#include "base/text.h"
#include "model/unique_labels.h"

static const Result never_asked = {.status = STATUS_NOT_RUN};

static void label_subjects(Arena *arena, Grid *grid, const Runs *runs)
{
    Identities identities = {0};
    LIST_EACH (each, *runs) {
        const Run *run = *each;
        Identity identity = {.name = run->name};
        LIST_PUSH(arena, identity.traits, run->backend);
        LIST_PUSH(arena, identity.traits, run->edition);
        LIST_PUSH(arena, identity.traits, run_date(arena, run));
        identity_add_file(arena, &identity, run->file);
        LIST_PUSH(arena, identities, identity);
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

static void add_task(Arena *arena, Grid *grid, Names *ids, Task task)
{
    if (names_add(ids, task.id) == grid->tasks.count) {
        LIST_PUSH(arena, grid->tasks, task);
        grid->weighted |= task.weight != grid->tasks.items[0].weight;
    }
}

static Names collect_tasks(Arena *arena, Grid *grid, const TaskList *list)
{
    Names ids = names_new(arena);
    for (size_t i = 0; list && i < list->tasks.count; i++) {
        add_task(arena, grid, &ids, list->tasks.items[i]);
    }
    LIST(Subject) fullest_first = {0};
    LIST_EACH (subject, grid->subjects) {
        LIST_PUSH(arena, fullest_first, *subject);
    }
    LIST_SORT(fullest_first, compare_fullness);
    LIST_EACH (subject, fullest_first) {
        LIST_EACH (result, subject->run->results) {
            add_task(arena, grid, &ids, (Task){result->task, result->category, 1});
        }
    }
    return ids;
}

static void fill_cells(Arena *arena, const Grid *grid, Names *ids, Subject *subject)
{
    subject->cells = ARENA_ARRAY(arena, const Result *, grid->tasks.count);
    LIST_EACH (result, subject->run->results) {
        subject->cells[names_add(ids, result->task)] = result;
    }
    for (size_t row = 0; row < grid->tasks.count; row++) {
        const Result *cell = subject->cells[row] ? subject->cells[row] : &never_asked;
        subject->cells[row] = cell;
        tally_add(&subject->tally, cell->status, cell->value, grid->tasks.items[row].weight);
    }
}

static void score_if_shared(Grid *grid, size_t row)
{
    bool some_did = false;
    bool some_did_not = false;
    LIST_EACH (subject, grid->subjects) {
        const bool attempted = status_is_attempted(subject->cells[row]->status);
        some_did |= attempted;
        some_did_not |= !attempted && subject->tally.attempted > 0;
    }
    grid->task_sets_differ |= some_did && some_did_not;
    if (!some_did || some_did_not) {
        return;
    }
    grid->shared_count++;
    LIST_EACH (subject, grid->subjects) {
        const Result *cell = subject->cells[row];
        tally_add(&subject->shared, cell->status, cell->value, grid->tasks.items[row].weight);
    }
}

static void classify(Grid *grid)
{
    LIST_EACH (subject, grid->subjects) {
        const char *genre = subject->run->genre;
        const bool is_first = subject == grid->subjects.items;
        grid->genre = is_first || text_equal(genre, grid->genre) ? genre : NULL;
        grid->is_numeric |= subject->tally.counts[STATUS_MEASURED] > 0;
    }
}

const Grid *grid_build(Arena *arena, const Dataset *dataset, const Selection *selection)
{
    const Runs runs = dataset_runs(arena, dataset);
    const TaskList *list = dataset_tasks(dataset);
    Grid *grid = ARENA_NEW(arena, Grid);
    label_subjects(arena, grid, &runs);
    Names ids = collect_tasks(arena, grid, list);
    LIST_EACH (subject, grid->subjects) {
        fill_cells(arena, grid, &ids, subject);
    }
    classify(grid);
    for (size_t row = 0; row < grid->tasks.count && !grid->is_numeric; row++) {
        score_if_shared(grid, row);
    }
    LIST_EACH (subject, grid->subjects) {
        subject->standing =
            tally_score(grid_has_shared_score(grid) ? &subject->shared : &subject->tally);
    }

    if (selection->order == ORDER_SCORE && grid->is_numeric) {
        LIST_SORT(grid->subjects, compare_files);
    } else if (selection->order == ORDER_SCORE) {
        LIST_SORT(grid->subjects, compare_standings);
    } else if (selection->order == ORDER_NAME) {
        LIST_SORT(grid->subjects, compare_labels);
    }
    grid->left_out = selection_trim(selection, &grid->subjects.count);
    return grid;
}

bool grid_has_shared_score(const Grid *grid)
{
    return grid->task_sets_differ && grid->shared_count > 0;
}

Tally grid_total(const Grid *grid)
{
    Tally total = {0};
    LIST_EACH (subject, grid->subjects) {
        for (size_t row = 0; row < grid->tasks.count; row++) {
            const Result *cell = subject->cells[row];
            tally_add(&total, cell->status, cell->value, grid->tasks.items[row].weight);
        }
    }
    return total;
}
