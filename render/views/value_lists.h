/* Every number of a pivot, under the name by which a document can quote it. */
#ifndef VIEWS_VALUE_LISTS_H
#define VIEWS_VALUE_LISTS_H

#include "views/view.h"

typedef struct {
    const char *name;    /* "score", "ratio", or a metric's id */
    const char *subject; /* these two may be NULL */
    const char *task;
} ValueName;

typedef struct {
    ValueName id;
    const char *label; /* what figures call its task; may be NULL */
    const char *text;  /* where there is no number, why not */
    const View *view;
} NamedValue;

typedef struct {
    const TextContext *context;
    const char *subject; /* that a comparison is cut down to; may be NULL */
    Diagnostics *diagnostics;
    const View *view; /* of what is added next */
    LIST(NamedValue) all;
} ValueList;

/* Each appends to the list. The last has a diagnostic unless the subject is one of the figure's. */
void values_of_scores(ValueList *values, const Figure *figure);
void values_of_ranking(ValueList *values, const Figure *figure);
void values_of_numbers(ValueList *values, const Figure *figure);
void values_of_timings(ValueList *values, const Figure *figure);
void values_of_comparison(ValueList *values, const Figure *figure);

#endif
