/* A gate's findings, in words. */
#ifndef VIEWS_COMPARE_GATE_TEXT_H
#define VIEWS_COMPARE_GATE_TEXT_H

#include "analysis/compare/gate.h"
#include "views/compare/compare_text.h"

/* Reports each, and a comparison in which nothing was measured. */
void gate_report(const TextContext *context, const Comparison *comparison,
                 const GateFailures *gate_failures, Diagnostics *diagnostics);

/* "2 regressed, 1 no longer measured". NULL if none of them fails the gate. */
const char *gate_causes(const TextContext *context, const GateFailures *gate_failures);

/* What a gate says first. */
typedef struct {
    const char *outcome; /* "Failed: 2 regressed, 1 unconfirmed (1 worse)" */
    const char *remedy;  /* what would settle the unconfirmed; NULL if there are none */
} GateVerdict;

GateVerdict gate_verdict(const TextContext *context, const Comparison *comparison,
                         const GateFailures *gate_failures, bool has_passed);

/* "24/26 → 23/26 pass", over all subjects. NULL without statuses, and for several releases. */
const char *gate_passes(const TextContext *context, const Comparison *comparison);

/* "old → new", with the metric where there are several. */
const char *gate_sides(const TextContext *context, const Comparison *comparison, const Diff *diff);

/* The new side's test, from the working folder. No file if it lies elsewhere, or none is given. */
TestPlace gate_place(Arena *arena, const Delta *delta);

/* Why the new side did not pass, or NULL. */
const char *gate_reason(const Delta *delta);

#endif
