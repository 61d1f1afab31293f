/* What a timing's samples are of. A zeroed Quantity is wall time in seconds. */
#ifndef MODEL_QUANTITY_H
#define MODEL_QUANTITY_H

#include "base/text.h"

typedef struct {
    const char *name; /* "CPU time"; NULL is wall time */
    const char *unit; /* "B/op"; NULL is seconds, to which every time is converted */
    bool higher_is_better;
} Quantity;

/* Whether samples of the two may share an axis. */
static inline bool quantity_equal(const Quantity *left, const Quantity *right)
{
    return text_equal(left->name, right->name) && text_equal(left->unit, right->unit) &&
           left->higher_is_better == right->higher_is_better;
}

#endif
