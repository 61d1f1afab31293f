/*
 * The one join: the results of some runs, lined up in rows and columns. Scores, matrices, timings,
 * scatter plots, comparisons and histories differ only in their keys and in how they reduce a cell.
 * It holds only the cells that have results, and borrows the runs.
 */
#ifndef MODEL_PIVOT_H
#define MODEL_PIVOT_H

#include "model/dataset.h"

typedef struct {
    const Run *run;
    size_t column;  /* runs that have one are repeats */
    size_t section; /* runs of different sections share no row */
    const char
        *row_id; /* if set, all its results are in the row of this id, whatever their tasks */
} PivotRun;

typedef LIST(PivotRun) PivotRuns;

typedef enum {
    ROWS_BY_TASK,
    ROWS_BY_GROUP, /* tasks that a run repeats are one */
} RowKey;

/* A row comes where the task list has it, or else where the first run that has it does. */
typedef struct {
    PivotRuns runs;
    RowKey rows;
    const Report *task_list; /* may be NULL */
    bool is_fullest_first;   /* the runs are taken in the order of their numbers of results */
} PivotKeys;

/* One result of a cell. */
typedef struct {
    uint32_t run;      /* among the pivot's */
    uint32_t position; /* among the run's results */
} PivotEntry;

typedef struct {
    const Task *task; /* the first */
    uint32_t start;   /* among the entries */
    uint32_t count;
} PivotRow;

typedef struct {
    PivotRuns runs;
    LIST(PivotRow) rows;
    PivotEntry *entries; /* row by row, and in a row column by column */
} Pivot;

/* Some entries of a row, in the order of their columns and then of their runs. */
typedef struct {
    const Pivot *pivot;
    const PivotEntry *items;
    size_t count;
} Cell;

const Pivot *pivot_build(Arena *arena, const PivotKeys *keys);

/* Appends the runs, all in that column. */
void pivot_add_column(Arena *arena, PivotRuns *all, const Runs *runs, size_t column);

/* All columns together. */
static inline Cell pivot_row(const Pivot *pivot, size_t row)
{
    return (Cell){pivot, pivot->entries + pivot->rows.items[row].start,
                  pivot->rows.items[row].count};
}

Cell pivot_cell(const Pivot *pivot, size_t row, size_t column);

static inline const PivotRun *cell_run(const Cell *cell, const PivotEntry *entry)
{
    return &cell->pivot->runs.items[entry->run];
}

static inline const Result *cell_result(const Cell *cell, const PivotEntry *entry)
{
    return &cell_run(cell, entry)->run->results.items[entry->position];
}

#endif
