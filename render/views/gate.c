#include "views/gate.h"

static void complain(const TextContext *context, const Diff *diff, const Delta *delta,
                     const char *sides, Diagnostics *diagnostics)
{
    const bool is_lost = delta->change == CHANGE_LOST;
    const Rule rule = is_lost ? RULE_MEASUREMENT_LOST : RULE_REGRESSED;
    if (!diagnostics_overflow(diagnostics, rule)) {
        diagnostics_report(
            diagnostics, diff->file, rule,
            is_lost ? "\"%s\" is no longer measured (%s): %s; --allow-missing accepts that"
                    : "\"%s\" regressed (%s): %s",
            format_name(context, delta->id), sides, format_delta(context, diff, delta));
    }
}

static void warn_of_guesses(const TextContext *context, const Comparison *comparison,
                            Diagnostics *diagnostics)
{
    GHashTable *told = arena_table(context->arena);
    LIST_EACH (diff, comparison->diffs) {
        LIST_EACH (each, diff->metrics) {
            const Metric *metric = *each;
            if (metric->basis == KNOWN_BY_GUESS && g_hash_table_add(told, (char *)metric->id)) {
                const char *id = format_name(context, metric->id);
                diagnostics_report(diagnostics, diff->file, RULE_DIRECTION_GUESSED,
                                   "nothing says which way \"%s\" is better, so %s is taken to be; "
                                   "settle it with --better '%s=lower' or '%s=higher'",
                                   id, direction_id(metric->better), id, id);
            }
        }
    }
}

/* What has failed the gate already needs no second word. */
static void warn_of_other_metrics(const TextContext *context, const Comparison *comparison,
                                  GHashTable *failed, Diagnostics *diagnostics)
{
    const Diffs others = comparison_other_metrics(context->arena, comparison);
    LIST_EACH (diff, others) {
        LIST_EACH (delta, diff->deltas) {
            if (delta->change == CHANGE_REGRESSED && !g_hash_table_contains(failed, delta->id) &&
                !diagnostics_overflow(diagnostics, RULE_UNGATED_METRIC)) {
                const char *id = format_name(context, delta->metric->id);
                diagnostics_report(diagnostics, diff->file, RULE_UNGATED_METRIC,
                                   "\"%s\" got worse in %s, which is not gated: %s; --metric all "
                                   "gates every metric",
                                   format_name(context, delta->id), id,
                                   format_delta(context, diff, delta));
            }
        }
    }
}

void gate_check(const TextContext *context, const Comparison *comparison, bool allow_missing,
                Diagnostics *diagnostics)
{
    size_t attempts = 0;
    GHashTable *failed = arena_table(context->arena);
    LIST_EACH (diff, comparison->diffs) {
        const bool names_metric =
            comparison->has_several_metrics && diff->metrics.count > 0 && !diff->is_wide;
        const char *parts[] = {format_pair(context, diff->pair),
                               names_metric ? format_diff_metrics(context, diff) : NULL};
        const char *sides = strings_join(context->arena, &STRINGS_OF(parts), ", ");
        attempts += diff->tallies[SIDE_OLD].attempted + diff->tallies[SIDE_NEW].attempted;
        LIST_EACH (delta, diff->deltas) {
            if (delta->change == CHANGE_REGRESSED ||
                (delta->change == CHANGE_LOST && !allow_missing)) {
                complain(context, diff, delta, sides, diagnostics);
                g_hash_table_add(failed, (char *)delta->id);
            }
        }
    }
    warn_of_guesses(context, comparison, diagnostics);
    warn_of_other_metrics(context, comparison, failed, diagnostics);
    if (attempts == 0) {
        diagnostics_report(diagnostics, NULL, RULE_NOT_COMPARABLE,
                           "neither side measured anything%s, so there is nothing to check",
                           comparison->selection.filter ? " that --filter matches" : "");
    }
}
