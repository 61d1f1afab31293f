/* What a timing's samples are of. A zeroed Quantity is wall time in seconds. */
#ifndef MODEL_QUANTITY_H
#define MODEL_QUANTITY_H

#include <stdbool.h>

typedef struct {
    const char *name; /* "CPU time"; NULL is wall time */
    const char *unit; /* "B/op"; NULL is seconds, to which every time is converted */
    bool higher_is_better;
} Quantity;

#endif
