#include "model/baseline.h"

enum {
    LONGEST_LISTING = 200
};

static const char *stated_baseline(const Timetable *table)
{
    const char *baseline = NULL;
    LIST_EACH (column, table->columns) {
        const char *own = column->series->baseline;
        if (own && baseline && !text_equal(own, baseline)) {
            return NULL;
        }
        baseline = own ? own : baseline;
    }
    return baseline;
}

/* One series alone is no baseline: every ratio would be 1. */
static const TimeColumn *find_series(const Timetable *table, const char *name)
{
    LIST_EACH (column, table->columns) {
        if (table->columns.count > 1 && text_equal(column->label, name)) {
            return column;
        }
    }
    return NULL;
}

static const TimeRow *find_workload(const Timetable *table, const char *name)
{
    LIST_EACH (row, table->rows) {
        if (text_equal(row->id, name) || text_equal(row->label, name)) {
            return row;
        }
    }
    return NULL;
}

/* How long a command took to fail says nothing of its speed. */
static Measure sound_median(const TimeCell *cell)
{
    return cell->pooled.trouble == STATUS_NOT_RUN ? cell->time.median : unmeasured();
}

void baseline_apply(Timetable *table)
{
    const char *name = table->selection.baseline;
    const char *stated = stated_baseline(table);
    /* A gate's ratios are paired ones, which its medians would not give back. */
    if (!name || (text_equal(name, stated) && table->timings.count == 1)) {
        table->baseline = stated;
        return;
    }
    const TimeColumn *series = find_series(table, name);
    const TimeRow *workload = series ? NULL : find_workload(table, name);
    if (!series && !workload) {
        return;
    }
    table->baseline = series ? series->label : workload->label;
    table->is_rebased = true;
    LIST_EACH (row, table->rows) {
        for (size_t i = 0; i < table->columns.count; i++) {
            const TimeCell *base =
                series ? &row->cells[series - table->columns.items] : &workload->cells[i];
            row->cells[i].pooled.ratio = ratio_of(sound_median(&row->cells[i]), sound_median(base));
        }
    }
}

bool timetable_check_baseline(Arena *arena, const Timetable *table, Diagnostics *diagnostics)
{
    if (!table->selection.baseline || table->baseline) {
        return true;
    }
    const bool has_series = table->columns.count > 1;
    Strings names = {0};
    for (size_t i = 0; i < (has_series ? table->columns.count : table->rows.count); i++) {
        LIST_PUSH(arena, names,
                  has_series ? table->columns.items[i].label : table->rows.items[i].id);
    }
    diagnostics_report(diagnostics, NULL, RULE_UNKNOWN_BASELINE,
                       "--baseline \"%s\" names nothing here; the %s are: %s",
                       table->selection.baseline, has_series ? "series" : "workloads",
                       text_excerpt(arena, strings_join(arena, &names, ", "), LONGEST_LISTING));
    return false;
}
