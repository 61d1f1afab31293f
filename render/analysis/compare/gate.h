/* Whether a comparison lets a change through. */
#ifndef ANALYSIS_COMPARE_GATE_H
#define ANALYSIS_COMPARE_GATE_H

#include "analysis/compare/comparison.h"

/* Something that got worse. */
typedef struct {
    const Diff *diff;
    const Delta *delta; /* NULL for the diff's results as a whole */
    bool fails;         /* it fails the gate; else it is only told of */
} GateFailure;

typedef LIST(GateFailure) GateFailures;

/* Each regression, confirmed or not, lost measurement and new failure, in the order of the diffs.
 */
GateFailures gate_check(Arena *arena, const Comparison *comparison, bool allow_missing);

/* With --overall, a task that is lost, a crash and a new failure still count by themselves. */
bool gate_judges_alone(const Comparison *comparison, const Diff *diff, const Delta *delta);

size_t gate_count_unconfirmed(const GateFailures *gate_failures);

#endif
