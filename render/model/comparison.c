#include "model/comparison.h"

#include "base/names.h"
#include "model/diff_noise.h"
#include "model/pass_fail.h"

typedef struct {
    Arena *arena;
    const Dataset *dataset;
    Diagnostics *diagnostics;
    Comparison *comparison;
    GHashTable *used; /* a set of the reports that have a part in it */
} ComparisonBuilder;

/* Its first run against one of the others. */
static void add_own_pair(ComparisonBuilder *builder, const Report *report, const Run *after)
{
    const Run *runs[SIDE_COUNT] = {report->runs.items[0], after};
    MatchedPair pair = {.kind = run_is_judged(after) ? DIFF_OF_SCORES : DIFF_OF_TIMES};
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        pair.names[side] = runs[side]->subject;
        LIST_PUSH(builder->arena, pair.sides[side], runs[side]);
    }
    LIST_PUSH(builder->arena, builder->comparison->pairs, pair);
}

static bool is_release(const Report *report)
{
    return report->is_comparison && report_has(report, run_is_judged);
}

static int compare_releases(const Report *const *left, const Report *const *right)
{
    int order = 0;
    for (Side side = SIDE_OLD; side < SIDE_COUNT && order == 0; side++) {
        order = text_compare_naturally((*left)->runs.items[side]->subject,
                                       (*right)->runs.items[side]->subject);
    }
    return order;
}

/* All but the new side's name, which comes from the file's. */
static const char *content_of(Arena *arena, const Report *release)
{
    GString *content = g_string_append(arena_string(arena), release->runs.items[0]->subject);
    LIST_EACH (run, release->runs) {
        LIST_EACH (result, (*run)->results) {
            g_string_append_printf(content, "\n%d %s", result->status, result->task->id);
        }
    }
    return content->str;
}

static void add_releases(ComparisonBuilder *builder)
{
    Arena *arena = builder->arena;
    Comparison *comparison = builder->comparison;
    Reports releases = {0};
    LIST_EACH (report, builder->dataset->reports) {
        if (is_release(*report)) {
            LIST_PUSH(arena, releases, *report);
            g_hash_table_add(builder->used, (Report *)*report);
        }
    }
    if (comparison->selection.order != ORDER_GIVEN) {
        LIST_SORT(releases, compare_releases);
    }
    comparison->is_of_releases = releases.count > 0;
    Names contents = names_new(arena);
    LIST_EACH (release, releases) {
        const Run *after = (*release)->runs.items[SIDE_NEW];
        const size_t number = names_add(&contents, content_of(arena, *release));
        if (number == comparison->pairs.count) {
            add_own_pair(builder, *release, after);
        } else if (!text_equal(after->subject, comparison->pairs.items[number].names[SIDE_NEW])) {
            LIST_PUSH(arena, comparison->pairs.items[number].aliases, after->subject);
        }
    }
}

/* Perf A/B reports and gates, which hold their own baselines. */
static void add_own_baselines(ComparisonBuilder *builder)
{
    LIST_EACH (report, builder->dataset->reports) {
        for (size_t i = 1; (*report)->is_comparison && i < (*report)->runs.count; i++) {
            add_own_pair(builder, *report, (*report)->runs.items[i]);
            g_hash_table_add(builder->used, (Report *)*report);
        }
    }
}

/* Benchmarks beside such a run only sum up its times. Those beside tests are of other code. */
static bool is_judged_but_no_test(const Run *run)
{
    return run_is_judged(run) && run->kind != RUN_TESTS;
}

/* How long tests took is compared only on request, and then in place of their results. */
static bool is_of_kind(const Run *run, DiffKind kind, bool timings)
{
    switch (kind) {
    case DIFF_OF_SCORES:
        return !timings && run_is_judged(run);
    case DIFF_OF_TIMES:
        return (run_is_timed_by_tests(run) && timings) ||
               (run->kind == RUN_BENCHMARKS &&
                (timings || !report_has(run->report, is_judged_but_no_test)));
    case DIFF_OF_NUMBERS:
        return !timings && run->kind == RUN_TABLE;
    }
    g_assert_not_reached();
}

/* Returns whether both sides have the kind. What only one has is lost, or newly measured. */
static bool add_kind(ComparisonBuilder *builder, const Reports sides[SIDE_COUNT], DiffKind kind)
{
    Arena *arena = builder->arena;
    const Criteria *criteria = &builder->comparison->selection.criteria;
    Runs runs[SIDE_COUNT] = {0};
    Runs all = {0};
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const Runs own = dataset_runs(arena, &(Dataset){.reports = sides[side]}, run_is_comparable);
        LIST_EACH (run, own) {
            if (!(*run)->report->is_comparison && is_of_kind(*run, kind, criteria->timings)) {
                LIST_PUSH(arena, runs[side], *run);
                LIST_PUSH(arena, all, *run);
                g_hash_table_add(builder->used, (Report *)(*run)->report);
            }
        }
    }
    if (kind == DIFF_OF_TIMES && !runs_measure_alike(&all, builder->diagnostics)) {
        return false;
    }
    const MatchedPairs pairs = pairing_match(arena, kind, runs, sides);
    LIST_EACH (pair, pairs) {
        LIST_PUSH(arena, builder->comparison->pairs, *pair);
    }
    const bool has_both = runs[SIDE_OLD].count > 0 && runs[SIDE_NEW].count > 0;
    if (has_both && pairs.count == 0) {
        diagnostics_report(builder->diagnostics, runs[SIDE_NEW].items[0]->file, RULE_NOT_COMPARABLE,
                           "none of the new subjects, such as \"%s\", is among the old",
                           runs[SIDE_NEW].items[0]->subject);
    }
    return has_both;
}

static void add_sides(ComparisonBuilder *builder, const Reports sides[SIDE_COUNT])
{
    const size_t errors = diagnostics_errors(builder->diagnostics);
    bool any_meet = false;
    for (DiffKind kind = DIFF_OF_SCORES; kind <= DIFF_OF_NUMBERS; kind++) {
        any_meet |= add_kind(builder, sides, kind);
    }
    if (!any_meet && diagnostics_errors(builder->diagnostics) == errors) {
        const Report *before = sides[SIDE_OLD].items[0];
        const Report *after = sides[SIDE_NEW].items[0];
        diagnostics_report(builder->diagnostics, after->source->name, RULE_NOT_COMPARABLE,
                           "this %s has nothing to compare with the %s %s", after->kind,
                           before->kind, before->source->name);
    }
}

static bool needs_other_side(const Reports sides[SIDE_COUNT])
{
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        LIST_EACH (report, sides[side]) {
            if (!(*report)->is_comparison) {
                return true;
            }
        }
    }
    return false;
}

static void add_pairs(ComparisonBuilder *builder)
{
    const Comparison *comparison = builder->comparison;
    const Strings *operands = &comparison->selection.criteria.operands;
    Reports sides[SIDE_COUNT];
    if (pairing_by_operands(builder->arena, builder->dataset, operands, sides) &&
        needs_other_side(sides)) {
        add_sides(builder, sides);
        return;
    }
    add_releases(builder);
    if (comparison->pairs.count == 0) {
        add_own_baselines(builder);
    }
    if (comparison->pairs.count > 0) {
        return;
    }
    /* Within one folder, nothing says which report is the old one. */
    const bool may_guess = operands->count == 0 || operands->count > SIDE_COUNT;
    if (may_guess && pairing_by_place(builder->arena, builder->dataset, sides)) {
        add_sides(builder, sides);
    } else {
        diagnostics_report(builder->diagnostics, NULL, RULE_NOT_COMPARABLE,
                           "expected OLD and NEW, each a report or a folder of them, or else an "
                           "A/B, perf A/B or perf gate report");
    }
}

static Metrics chosen_metrics(Arena *arena, const MatchedPair *pair)
{
    Metrics metrics = runs_metrics(arena, &pair->sides[SIDE_OLD]);
    const Metrics later = runs_metrics(arena, &pair->sides[SIDE_NEW]);
    LIST_EACH (metric, later) {
        metrics_add(arena, &metrics, *metric);
    }
    return metrics;
}

static Diffs with_noise_as_asked(Arena *arena, const Comparison *comparison, const Diffs *diffs)
{
    return comparison->selection.criteria.noise == NOISE_AUTO ? diffs_allow_for_noise(arena, diffs)
                                                              : *diffs;
}

/* A table's diff holds all its subjects and like columns, which are no pairs of one thing. */
static bool is_pairable(const Diff *diff)
{
    const Runs *sides = diff->pair->sides;
    return diff->kind == DIFF_OF_SCORES ||
           (diff->kind == DIFF_OF_NUMBERS && !diff->is_wide && diff->metrics.count == 1 &&
            sides[SIDE_OLD].count == 1 && sides[SIDE_NEW].count == 1);
}

/* Unasked, it is stated only of tasks that stand for others like them, which tests do not. */
static const Overall *find_overall(Arena *arena, const Diff *diff, const Report *task_list,
                                   const Selection *selection)
{
    const bool is_asked = selection->criteria.overall || selection->intervals;
    const Runs *sides = diff->pair->sides;
    if (!is_pairable(diff)) {
        return NULL;
    }
    const bool is_sample = diff->run_kind == RUN_TASKS || diff->run_kind == RUN_PROMPTS ||
                           (diff->kind == DIFF_OF_NUMBERS &&
                            report_is_of_ones_and_zeros(sides[SIDE_NEW].items[0]->report));
    const Metric *metric = diff->metrics.count > 0 ? diff->metrics.items[0] : NULL;
    return is_asked || (is_sample && diff->counts[CHANGE_UNCHANGED] < diff->deltas.count)
               ? overall_compare(arena, sides, metric, task_list, selection)
               : NULL;
}

static void add_diffs(Arena *arena, Comparison *comparison, const Report *task_list)
{
    LIST_EACH (pair, comparison->pairs) {
        const size_t before = comparison->diffs.count;
        if (pair->kind == DIFF_OF_SCORES) {
            diffs_add_scores(arena, &comparison->diffs, pair,
                             comparison->is_of_releases ? NULL : task_list, &comparison->selection);
        } else {
            const Metrics metrics = chosen_metrics(arena, pair);
            diffs_add_numbers(arena, &comparison->diffs, pair, &metrics, &comparison->selection);
        }
        comparison->has_several_metrics |= comparison->diffs.count > before + 1;
    }
    comparison->diffs = with_noise_as_asked(arena, comparison, &comparison->diffs);
    LIST_EACH (diff, comparison->diffs) {
        diff->overall = find_overall(arena, diff, task_list, &comparison->selection);
    }
}

static void add_differences(Arena *arena, Strings *facts, const EnvironmentDiff *diff)
{
    LIST_EACH (variation, diff->differing) {
        LIST_PUSH(arena, *facts,
                  arena_printf(arena, "%s (%s%s)", variation->name,
                               strings_join(arena, &variation->values, ", "),
                               variation->values.count == 1 ? ", or not stated" : ""));
    }
}

static void warn_of_environments(const ComparisonBuilder *builder, const Diff *diff,
                                 GHashTable *told)
{
    Arena *arena = builder->arena;
    Environments settings = {0};
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        LIST_EACH (run, diff->pair->sides[side]) {
            LIST_PUSH(arena, settings, &(*run)->settings);
        }
    }
    const EnvironmentDiff of_settings = environment_diff(arena, &settings);
    Strings facts = {0};
    add_differences(arena, &facts, &diff->environments);
    add_differences(arena, &facts, &of_settings);
    const char *list = strings_join(arena, &facts, "; ");
    if (diff->kind == DIFF_OF_TIMES && *list && g_hash_table_add(told, (char *)list)) {
        diagnostics_report(builder->diagnostics, diff->file, RULE_UNLIKE_ENVIRONMENTS,
                           "the two sides were measured in different environments: %s", list);
    }
}

/* `sides` is NULL if they are yet to be found. */
static Comparison *build(Arena *arena, const Dataset *dataset, const Reports *sides,
                         const Selection *selection, Diagnostics *diagnostics)
{
    Comparison *comparison = ARENA_NEW(arena, Comparison);
    comparison->selection = *selection;
    ComparisonBuilder builder = {arena, dataset, diagnostics, comparison,
                                 arena_address_table(arena)};
    const size_t errors = diagnostics_errors(diagnostics);
    if (sides) {
        add_sides(&builder, sides);
    } else {
        add_pairs(&builder);
    }
    if (diagnostics_errors(diagnostics) > errors) {
        return NULL;
    }
    add_diffs(arena, comparison, dataset->task_list);
    LIST_EACH (report, dataset->reports) {
        if (!g_hash_table_contains(builder.used, *report)) {
            diagnostics_report(diagnostics, (*report)->source->name, RULE_PASSED_OVER,
                               "passed over this %s", (*report)->kind);
        }
    }
    GHashTable *told = arena_table(arena);
    LIST_EACH (diff, comparison->diffs) {
        warn_of_environments(&builder, diff, told);
    }
    return comparison;
}

const Comparison *comparison_build(Arena *arena, const Dataset *dataset, const Selection *selection,
                                   Diagnostics *diagnostics)
{
    if (selection->criteria.overall || selection->intervals) {
        dataset = pass_fail_dataset(arena, dataset);
    }
    return build(arena, dataset, NULL, selection, diagnostics);
}

Comparison *comparison_of_sides(Arena *arena, const Reports sides[SIDE_COUNT],
                                const Report *task_list, const Selection *selection,
                                Diagnostics *diagnostics)
{
    return build(arena, &(Dataset){sides[SIDE_NEW], task_list}, sides, selection, diagnostics);
}

Diffs comparison_other_metrics(Arena *arena, const Comparison *comparison)
{
    Diffs diffs = {0};
    LIST_EACH (pair, comparison->pairs) {
        const Metrics chosen = chosen_metrics(arena, pair);
        Metrics others = {0};
        LIST_EACH (run, pair->sides[SIDE_NEW]) {
            LIST_EACH (metric, (*run)->report->metrics) {
                if (pair->kind != DIFF_OF_SCORES && (*metric)->basis != KNOWN_BY_GUESS &&
                    !(*metric)->is_statistic && !metrics_find(&chosen, *metric)) {
                    metrics_add(arena, &others, *metric);
                }
            }
        }
        diffs_add_numbers(arena, &diffs, pair, &others, &comparison->selection);
    }
    return with_noise_as_asked(arena, comparison, &diffs);
}

size_t comparison_count(const Comparison *comparison, Change change)
{
    size_t count = 0;
    LIST_EACH (diff, comparison->diffs) {
        count += diff->counts[change];
    }
    return count;
}
