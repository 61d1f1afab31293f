/* Tasks by subjects: several runs side by side, scored and ordered. It borrows the runs. */
#ifndef MODEL_GRID_H
#define MODEL_GRID_H

#include "model/report.h"
#include "model/selection.h"
#include "model/tally.h"

typedef struct {
    const char *label; /* the run's name, with what tells it from a namesake */
    const Run *run;
    const Result **cells; /* one for each task; a task that the run lacks is not_run */
    Tally tally;
    Tally shared;     /* over the tasks that every subject attempted */
    Measure standing; /* the score that orders the subjects */
} Subject;

typedef struct {
    LIST(Task) tasks;
    LIST(Subject) subjects;
    size_t left_out;
    /* A subject that attempted nothing has no say in these two. */
    bool task_sets_differ;
    size_t shared_count;
    bool weighted;
    bool is_numeric;   /* it holds plain numbers, which add up to no score */
    const char *genre; /* if all the runs are of one */
} Grid;

/* Without a task list, the rows are every run's tasks, the fullest run's first. */
const Grid *grid_build(Arena *arena, const Dataset *dataset, const Selection *selection);

/* Whether a second score, on the shared tasks, is due. */
bool grid_has_shared_score(const Grid *grid);

/* Over every cell of the subjects that are kept. */
Tally grid_total(const Grid *grid);

#endif
