#include "analysis/compare/diff_load.h"

static void index_cpu_times(GHashTable *by_id, const Diffs *diffs, const MatchedPair *pair)
{
    LIST_EACH (diff, *diffs) {
        for (size_t i = 0; diff->pair == pair && i < diff->deltas.count; i++) {
            Delta *delta = &diff->deltas.items[i];
            if (delta->metric && metric_is_cpu_time(delta->metric)) {
                g_hash_table_insert(by_id, (char *)delta->id, delta);
            }
        }
    }
}

static bool is_slower_side_busy(const Delta *delta)
{
    const bool has_moved = delta->change == CHANGE_REGRESSED || delta->change == CHANGE_IMPROVED ||
                           delta->change == CHANGE_UNCONFIRMED;
    return has_moved && delta->ratio.present && delta->metric &&
           delta->sides[delta->is_worse ? SIDE_NEW : SIDE_OLD].is_busy &&
           metric_is_timing(delta->metric);
}

void diffs_allow_for_load(const Diffs *diffs, const Diffs *others)
{
    LIST_EACH (diff, *diffs) {
        g_autoptr(GHashTable) cpu_times = NULL;
        LIST_EACH (delta, diff->deltas) {
            if (!is_slower_side_busy(delta)) {
                continue;
            }
            if (!cpu_times) {
                cpu_times = g_hash_table_new(g_str_hash, g_str_equal);
                index_cpu_times(cpu_times, diffs, diff->pair);
                index_cpu_times(cpu_times, others, diff->pair);
            }
            const Delta *cpu = g_hash_table_lookup(cpu_times, delta->id);
            delta->is_due_to_load =
                cpu && (cpu->change == CHANGE_UNCHANGED || cpu->is_worse != delta->is_worse ||
                        (cpu->change == CHANGE_UNCONFIRMED && delta->change != CHANGE_UNCONFIRMED));
            diff_judge_again(diff, delta);
        }
    }
}
