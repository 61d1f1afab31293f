#include "analysis/compare/gate.h"

bool gate_judges_alone(const Comparison *comparison, const Diff *diff, const Delta *delta)
{
    return !comparison->selection.criteria.overall || !diff_overall_covers(diff, delta);
}

GateFailures gate_check(Arena *arena, const Comparison *comparison, bool allow_missing)
{
    GateFailures gate_failures = {0};
    LIST_EACH (diff, comparison->diffs) {
        if (comparison->selection.criteria.overall && diff->overall &&
            diff->overall->change == CHANGE_REGRESSED) {
            LIST_PUSH(arena, gate_failures, (GateFailure){diff, .fails = true});
        }
        LIST_EACH (delta, diff->deltas) {
            const bool fails = delta->change == CHANGE_REGRESSED ||
                               (delta->change == CHANGE_LOST && !allow_missing);
            if (gate_judges_alone(comparison, diff, delta) &&
                (fails || delta_is_new_failure(delta) || delta_may_have_regressed(delta))) {
                LIST_PUSH(arena, gate_failures, (GateFailure){diff, delta, fails});
            }
        }
    }
    return gate_failures;
}

size_t gate_count_unconfirmed(const GateFailures *gate_failures)
{
    size_t count = 0;
    LIST_EACH (gate_failure, *gate_failures) {
        count += gate_failure->delta && gate_failure->delta->change == CHANGE_UNCONFIRMED;
    }
    return count;
}
