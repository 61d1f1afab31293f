/*
 * A history as the old side of a comparison. Each new run gets a twin, which holds for each task
 * what the history would have it be: the level since its last change, or its latest status.
 */
#ifndef MODEL_PAST_H
#define MODEL_PAST_H

#include "model/trend.h"

enum {
    FEWEST_FOR_A_LEVEL = 4, /* runs; with fewer, the latest stands for them, as any OLD would */
};

typedef struct {
    Reports twins;      /* a result of theirs is flaky if the test is known to be */
    GHashTable *trends; /* by each of the twins' values that is a level */
    size_t levels;
    size_t latest; /* values that are only the latest run's */
    size_t statuses;
} Past;

/* Where the new reports only guess a metric's direction, they take the history's. */
Past past_build(Arena *arena, const Timeline *timeline, const Reports *new_reports);

#endif
