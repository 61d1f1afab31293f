#include "model/baseline.h"

enum {
    LONGEST_LISTING = 200
};

static const char *stated_baseline(const TimingPivot *pivot)
{
    const char *baseline = NULL;
    LIST_EACH (column, pivot->columns) {
        const char *own = column->runs.items[0]->baseline;
        if (own && baseline && !text_equal(own, baseline)) {
            return NULL;
        }
        baseline = own ? own : baseline;
    }
    return baseline;
}

/* One series alone is no baseline: every ratio would be 1. */
static const TimingColumn *find_series(const TimingPivot *pivot, const char *name)
{
    LIST_EACH (column, pivot->columns) {
        if (pivot->columns.count > 1 && text_equal(column->label, name)) {
            return column;
        }
    }
    return NULL;
}

static const TimingRow *find_workload(const TimingPivot *pivot, const char *name)
{
    LIST_EACH (row, pivot->rows) {
        if (text_equal(row->id, name) || text_equal(row->label, name)) {
            return row;
        }
    }
    return NULL;
}

static void report_unknown(Arena *arena, const TimingPivot *pivot, Diagnostics *diagnostics)
{
    const bool has_series = pivot->columns.count > 1;
    Strings names = {0};
    for (size_t i = 0; i < (has_series ? pivot->columns.count : pivot->rows.count); i++) {
        LIST_PUSH(arena, names,
                  has_series ? pivot->columns.items[i].label : pivot->rows.items[i].id);
    }
    diagnostics_report(diagnostics, NULL, RULE_UNKNOWN_BASELINE,
                       "--baseline \"%s\" names nothing here; the %s are: %s",
                       pivot->selection.baseline, has_series ? "series" : "workloads",
                       text_excerpt(arena, strings_join(arena, &names, ", "), LONGEST_LISTING));
}

bool baseline_apply(Arena *arena, TimingPivot *pivot, Diagnostics *diagnostics)
{
    const char *name = pivot->selection.baseline;
    const char *stated = stated_baseline(pivot);
    /* A gate's ratios are paired ones, which its medians would not give back. */
    if (!name || (text_equal(name, stated) && pivot->reports.count == 1)) {
        pivot->baseline = stated;
        return true;
    }
    const TimingColumn *series = find_series(pivot, name);
    const TimingRow *workload = series ? NULL : find_workload(pivot, name);
    if (!series && !workload) {
        report_unknown(arena, pivot, diagnostics);
        return false;
    }
    pivot->baseline = series ? series->label : workload->label;
    pivot->is_rebased = true;
    LIST_EACH (row, pivot->rows) {
        for (size_t i = 0; i < pivot->columns.count; i++) {
            const TimingCell *base =
                series ? &row->cells[series - pivot->columns.items] : &workload->cells[i];
            for (size_t metric = 0; metric < pivot->metrics.count; metric++) {
                Pooled *own = &row->cells[i].metrics[metric];
                own->ratio =
                    ratio_of(pooled_sound_median(own), pooled_sound_median(&base->metrics[metric]));
            }
        }
    }
    return true;
}
