#include "model/gate.h"

static void complain(const TextContext *voice, const Duel *duel, const Delta *delta,
                     Diagnostics *diagnostics)
{
    const bool is_lost = delta->change == CHANGE_LOST;
    const Rule rule = is_lost ? RULE_MEASUREMENT_LOST : RULE_REGRESSED;
    if (!diagnostics_overflow(diagnostics, rule)) {
        diagnostics_report(
            diagnostics, duel->file, rule,
            is_lost ? "\"%s\" is no longer measured (%s): %s; --allow-missing accepts that"
                    : "\"%s\" regressed (%s): %s",
            say_name(voice, delta->id), say_duel(voice, duel), say_delta(voice, duel, delta));
    }
}

void gate_check(const TextContext *voice, const Comparison *comparison, bool allow_missing,
                Diagnostics *diagnostics)
{
    size_t attempts = 0;
    LIST_EACH (duel, comparison->duels) {
        attempts += duel->tallies[SIDE_OLD].attempted + duel->tallies[SIDE_NEW].attempted;
        LIST_EACH (delta, duel->deltas) {
            if (delta->change == CHANGE_REGRESSED ||
                (delta->change == CHANGE_LOST && !allow_missing)) {
                complain(voice, duel, delta, diagnostics);
            }
        }
    }
    if (attempts == 0) {
        diagnostics_report(diagnostics, NULL, RULE_NOT_COMPARABLE,
                           "neither side measured anything%s, so there is nothing to check",
                           comparison->selection.filter ? " that --filter matches" : "");
    }
}
