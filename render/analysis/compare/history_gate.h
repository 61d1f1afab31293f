/* A new run against a history: each number beside its own past noise, and flaky tests set apart. */
#ifndef ANALYSIS_COMPARE_HISTORY_GATE_H
#define ANALYSIS_COMPARE_HISTORY_GATE_H

#include "analysis/compare/comparison.h"

/*
 * The selection's last operand is the history, and the others are the new run. NULL, with a
 * diagnostic, if they have nothing in common. Says so where the history is too short.
 */
const Comparison *history_gate_compare(Arena *arena, const Dataset *dataset,
                                       const Selection *selection, Diagnostics *diagnostics);

#endif
