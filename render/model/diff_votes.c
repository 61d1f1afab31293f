#include "model/diff_votes.h"

#include "base/number.h"
#include "stats/false_discovery.h"
#include "stats/mann_whitney.h"
#include "stats/student.h"

#include <math.h>

enum {
    DIGITS = 6
};

/* In rating points. Less is only what rounding leaves. */
static const double least_shift = 1e-3;

bool diff_is_of_votes(const Diff *diff, const Metric *metric)
{
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const Runs *runs = &diff->pair->sides[side];
        if (runs->count == 0 || runs->items[0]->report->votes.kind == VOTES_NONE) {
            return false;
        }
    }
    const Report *report = diff->pair->sides[SIDE_NEW].items[0]->report;
    return metric_is_like(metric, report->metrics.items[0]);
}

static bool has_both(const Delta *delta)
{
    return delta->sides[SIDE_OLD].value.present && delta->sides[SIDE_NEW].value.present;
}

static double gain_of(const Delta *delta)
{
    return delta->sides[SIDE_NEW].value.value - delta->sides[SIDE_OLD].value.value;
}

/* Ratings have a fixed mean, so a strong newcomer would otherwise pull all the others down. */
static void align_ratings(Diff *diff, const VoteDeltas *rows)
{
    double total = 0;
    size_t shared = 0;
    LIST_EACH (row, *rows) {
        total += has_both(row->delta) ? gain_of(row->delta) : 0;
        shared += has_both(row->delta);
    }
    if (shared == 0 || fabs(total / (double)shared) < least_shift) {
        return;
    }
    diff->shift = measured(number_to_digits(-total / (double)shared, DIGITS));
    LIST_EACH (row, *rows) {
        Measure *value = &row->delta->sides[SIDE_NEW].value;
        value->value = value->present ? number_tidy(value->value + diff->shift.value) : 0;
    }
}

/* Each side is uncertain by as much as its interval reaches towards the other, as in Newcombe's. */
static double p_of(const VoteDelta *row)
{
    const double gain = gain_of(row->delta);
    const Pooled *lower = &row->sides[gain > 0 ? SIDE_OLD : SIDE_NEW];
    const Pooled *higher = &row->sides[gain > 0 ? SIDE_NEW : SIDE_OLD];
    const double margin = hypot(lower->summary.high - lower->summary.median.value,
                                higher->summary.median.value - higher->summary.low);
    if (!lower->high.present || !higher->low.present || margin == 0) {
        return 1;
    }
    return student_p(fabs(gain) / margin * student_critical(SIGNIFICANCE_LEVEL, INFINITY),
                     INFINITY);
}

void diff_test_votes(Arena *arena, Diff *diff, const VoteDeltas *rows)
{
    if (rows->count > 0 && rows->items->delta->metric->has_no_zero) {
        align_ratings(diff, rows);
    }
    Numbers p_values = {0};
    LIST_EACH (row, *rows) {
        if (has_both(row->delta)) {
            LIST_PUSH(arena, p_values, p_of(row));
        }
    }
    false_discovery_adjust(&p_values);
    size_t next = 0;
    LIST_EACH (row, *rows) {
        if (has_both(row->delta) && next < p_values.count) {
            row->delta->p = measured(number_to_digits(p_values.items[next++], DIGITS));
            row->delta->test = TEST_OF_INTERVALS;
        }
    }
}
