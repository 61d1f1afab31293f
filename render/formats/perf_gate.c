/*
 * A perf gate report: a base against a head, with a verdict. Each ratio is a median of paired
 * ratios, so it does not follow from the two medians, and is taken as stated.
 */
#include "formats/fields.h"
#include "formats/stated_value.h"

enum {
    BOUND_PLACES = 4
};

static const double least_allowance = 0.05;

/* The spread is rounded to four places, and the bound doubles that error before its own. */
static const double rounding_slack = 0.00015;

static void check_bound(const ReadContext *reading, const json_t *root)
{
    const Measure spread = field_measure(root, "aa_spread");
    const double stated = field_measure(root, "bound").value;
    const double allowance = spread.present ? 2 * spread.value : 0;
    const double exact = 1 + MAX(least_allowance, allowance);
    const double slack = allowance > least_allowance ? rounding_slack : 0;
    /* A spread of NaN is no 0: it could justify any wider bound. */
    const bool may_be_wider = field_is_non_finite(reading, root, "aa_spread");
    if (stated < exact - slack || (stated > exact + slack && !may_be_wider)) {
        stated_check(reading,
                     &(StatedValue){root, "bound", measured(exact), BOUND_PLACES, RULE_GATE_BOUND,
                                    "1 + max(0.05, 2 x aa_spread) is", NULL});
    }
}

/* A ratio that was not measured is neither within the bound nor beyond it, so either may hold. */
static void check_verdict(const ReadContext *reading, const json_t *root, const Series *head,
                          double bound)
{
    const Workload *beyond = NULL;
    bool all_measured = true;
    LIST_EACH (workload, head->workloads) {
        all_measured &= workload->ratio.present;
        if (!beyond && workload->ratio.present && workload->ratio.value > bound) {
            beyond = workload;
        }
    }
    const bool ok = json_is_true(json_object_get(root, "ok"));
    const char *limit = text_from_number(reading->arena, bound);
    if (ok && beyond) {
        location_mismatch(reading->document, location_member(root, "ok"), RULE_GATE_VERDICT,
                          "false",
                          "is true, but the ratio of \"%s\", %s, is beyond the bound of %s",
                          beyond->id, text_from_number(reading->arena, beyond->ratio.value), limit);
    } else if (!ok && !beyond && all_measured) {
        location_mismatch(reading->document, location_member(root, "ok"), RULE_GATE_VERDICT, "true",
                          "is false, but every ratio is within the bound of %s", limit);
    }
}

static Series read_side(const ReadContext *reading, const char *side, const char *time_key,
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

static void read_perf_gate(const ReadContext *reading)
{
    const json_t *root = reading->document->root;
    Timing *timing = ARENA_NEW(reading->arena, Timing);
    timing->bound = field_measure(root, "bound");
    const Series base = read_side(reading, "base", "base_ms", NULL);
    const Series head = read_side(reading, "head", "head_ms", base.name);
    LIST_PUSH(reading->arena, timing->series, base);
    LIST_PUSH(reading->arena, timing->series, head);

    check_bound(reading, root);
    check_verdict(reading, root, &head, timing->bound.value);
    reading->report->timing = timing;
}

const Format perf_gate_format = {
    .id = "perf-gate",
    .kind = "perf gate report",
    .syntax = SYNTAX_JSON,
    .suffixes = {".json"},
    .signature_keys = {"base", "head", "bound", "aa_spread"},
    .read = read_perf_gate,
};
