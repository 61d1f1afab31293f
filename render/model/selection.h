/* Which subjects are shown, and in what order. */
#ifndef MODEL_SELECTION_H
#define MODEL_SELECTION_H

#include <stddef.h>

typedef enum {
    ORDER_SCORE, /* then by name, so that the order of the inputs does not matter */
    ORDER_GIVEN,
    ORDER_NAME,
} Order;

#define ORDER_CHOICES "score|given|name"

typedef struct {
    Order order;
    size_t top; /* 0 keeps all */
} Selection;

/* Cuts `count` down to what is kept, and returns how many that leaves out. */
static inline size_t selection_trim(const Selection *selection, size_t *count)
{
    const size_t left_out =
        selection->top > 0 && selection->top < *count ? *count - selection->top : 0;
    *count -= left_out;
    return left_out;
}

#endif
