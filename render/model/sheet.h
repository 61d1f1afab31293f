/*
 * A grid as it is shown: filtered, grouped or turned on its side, with a task's aspects side by
 * side. The matrix chart and the matrix table both draw one. It borrows the grid.
 */
#ifndef MODEL_SHEET_H
#define MODEL_SHEET_H

#include "model/grid.h"

/* A row or a column. */
typedef struct {
    const char *id;
    const char *label;
    const char *heading;    /* what it shares with its neighbours: a category, or a subject */
    const Subject *subject; /* NULL on the tasks' side */
} Lane;

typedef LIST(Lane) Lanes;

typedef struct {
    const Result *result;  /* for a group, one that stands for all of it */
    const Tally *members;  /* only for a group */
    const char *column_id; /* the subject, or the aspect */
    size_t span;           /* how many subject lanes it covers; 0 if an earlier cell covers it */
} Cell;

typedef struct {
    const Grid *grid;
    Lanes tasks;
    Lanes subjects;
    LIST(const Cell *) cells; /* for each task lane, one for each subject lane */
    size_t aspects;           /* lanes for each subject, or 0 if the tasks have no aspects */
    size_t hidden;            /* task lanes that the selection leaves out */
    Selection selection;
    bool transposed; /* the subjects are the rows */
} Sheet;

enum {
    SHEET_MOST_CELLS = 1000 * 1000
};

const Sheet *sheet_build(Arena *arena, const Grid *grid, const Selection *selection);

const Lanes *sheet_rows(const Sheet *sheet);
const Lanes *sheet_columns(const Sheet *sheet);
const Cell *sheet_cell(const Sheet *sheet, size_t row, size_t column);

/* Over the cells that are shown. A group counts once. */
Tally sheet_total(const Sheet *sheet);

/* A subject's tally in each category, in order of appearance. Tasks that have none share one. */
typedef struct {
    const char *category; /* may be NULL */
    Tally *tallies;       /* one for each subject */
} Section;

typedef LIST(Section) Sections;

Sections grid_sections(Arena *arena, const Grid *grid, const Selection *selection);

#endif
