/* Whether a comparison lets a change through. */
#ifndef MODEL_GATE_H
#define MODEL_GATE_H

#include "model/comparison.h"

/* Something that got worse. */
typedef struct {
    const Diff *diff;
    const Delta *delta; /* NULL for the diff's results as a whole */
    bool fails;         /* it fails the gate; else it is only told of */
} Setback;

typedef LIST(Setback) Setbacks;

/* Each regression, confirmed or not, lost measurement and new failure, in the order of the diffs.
 */
Setbacks gate_check(Arena *arena, const Comparison *comparison, bool allow_missing);

/* With --overall, a task that is lost, a crash and a new failure still count by themselves. */
bool gate_judges_alone(const Comparison *comparison, const Diff *diff, const Delta *delta);

size_t gate_count_unconfirmed(const Setbacks *setbacks);

#endif
