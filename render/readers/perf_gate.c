/*
 * A perf gate report: a base against a head, with a verdict. Each ratio is a median of paired
 * ratios, so it does not follow from the two medians, and is taken as stated.
 */
#include "readers/checks.h"
#include "readers/fields.h"

#include <math.h>

enum {
    BOUND_PLACES = 4
};

static const double least_allowance = 0.05;

/* The spread is rounded to four places, and the bound doubles that error before its own. */
static const double rounding_slack = 0.00015;

static void check_bound(const Reading *reading, const json_t *root)
{
    const Measure spread = field_measure(root, "aa_spread");
    const double allowance = spread.present ? 2 * spread.value : 0;
    const double exact = 1 + MAX(least_allowance, allowance);
    const double slack = allowance > least_allowance ? rounding_slack : 0;
    if (fabs(field_measure(root, "bound").value - exact) > slack) {
        claim_check(reading, &(Claim){root, "bound", measured(exact), BOUND_PLACES, RULE_GATE_BOUND,
                                      "1 + max(0.05, 2 x aa_spread) is", NULL});
    }
}

static void check_verdict(const Reading *reading, const json_t *root, const Timing *timing)
{
    const bool within = timing_is_within_bound(timing);
    if (json_is_true(json_object_get(root, "ok")) != within) {
        place_mismatch(reading->document, place_member(root, "ok"), RULE_GATE_VERDICT,
                       within ? "true" : "false", "is %s the bound of %s",
                       within ? "false, but every ratio is within" : "true, but a ratio is beyond",
                       text_from_number(reading->arena, timing->bound.value));
    }
}

static Series read_side(const Reading *reading, const char *side, const char *time_key,
                        const char *baseline)
{
    const json_t *root = reading->document->root;
    const Measure rounds = field_measure(root, "rounds");
    Series series = {
        .name = field_text(reading, root, side),
        .file = reading->document->source->name,
        .environment = field_environment(reading, root),
        .baseline = baseline,
    };
    const Fields rows = fields_in(reading, root, "workloads");
    LIST_EACH (row, rows) {
        Workload workload = {
            .id = row->key,
            .rounds = rounds.present ? (size_t)rounds.value : 1,
            .ratio = baseline ? field_measure(row->value, "ratio") : unmeasured(),
        };
        samples_add(reading, &workload.samples, field_seconds(row->value, time_key));
        LIST_PUSH(reading->arena, series.workloads, workload);
    }
    return series;
}

void read_perf_gate(const Reading *reading)
{
    const json_t *root = reading->document->root;
    Timing *timing = ARENA_NEW(reading->arena, Timing);
    timing->bound = field_measure(root, "bound");
    const Series base = read_side(reading, "base", "base_ms", NULL);
    LIST_PUSH(reading->arena, timing->series, base);
    LIST_PUSH(reading->arena, timing->series, read_side(reading, "head", "head_ms", base.name));

    check_bound(reading, root);
    check_verdict(reading, root, timing);
    reading->report->timing = timing;
}
