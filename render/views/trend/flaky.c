/* The table of the tests that have not always passed, and of what their record says of each. */
#include "analysis/history/flakiness.h"
#include "views/trend/trend.h"

enum {
    PERCENT = 100
};

typedef LIST(Flakiness) FlakinessList;

static double failure_rate(const Flakiness *test)
{
    return number_tidy(PERCENT * (double)test->failures / (double)test->runs);
}

static int compare_gravity(const Flakiness *left, const Flakiness *right)
{
    return left->condition != right->condition ? COMPARE(left->condition, right->condition)
                                               : COMPARE(failure_rate(right), failure_rate(left));
}

static int compare_names(const Flakiness *left, const Flakiness *right)
{
    return text_compare_naturally(left->series->id, right->series->id);
}

/* Counts all those that the selection admits, by their condition. */
static FlakinessList find_flaky(Arena *arena, const Timeline *timeline, const Selection *selection,
                                size_t counts[TEST_STABLE + 1])
{
    FlakinessList tests = {0};
    LIST_EACH (each, timeline->all_series) {
        const Series *series = *each;
        const size_t start = series_start(timeline, series);
        if (series->kind == SERIES_OF_STATUSES && start < series->observations.count &&
            series_is_admitted(series, selection)) {
            Flakiness test = flakiness_of(series, start);
            if (series->has_ended && test.condition != TEST_STABLE) {
                test.condition = TEST_ENDED;
                test.since = &LIST_LAST(series->observations);
            }
            counts[test.condition]++;
            if (test.condition != TEST_STABLE) {
                LIST_PUSH(arena, tests, test);
            }
        }
    }
    if (selection->order == ORDER_NAME) {
        LIST_SORT(tests, compare_names);
    } else if (selection->order != ORDER_GIVEN) {
        LIST_SORT(tests, compare_gravity);
    }
    return tests;
}

static Caption make_caption(const TextContext *context, const Timeline *timeline,
                            const Selection *selection, const size_t counts[TEST_STABLE + 1])
{
    Strings parts = {0};
    for (TestCondition condition = TEST_BROKEN; condition <= TEST_STABLE; condition++) {
        if (counts[condition] > 0 || condition == TEST_FLAKY) {
            LIST_PUSH(context->arena, parts,
                      arena_printf(
                          context->arena, "%s %s", number_count(context->arena, counts[condition]),
                          wording_term(context->wording, "condition", condition_id(condition))));
        }
    }
    Caption caption = {PHRASE(context->wording, "flaky.title"),
                       .result = strings_join(context->arena, &parts, ", ")};
    LIST_PUSH(context->arena, caption.subtitle, caption.result);
    caption_add_period(context, &caption, timeline, &selection->period);
    caption_add_filter(context, &caption, selection);
    PUSH_PHRASE(context, &caption.notes, "flaky.method");
    return caption;
}

static void add_test(Table *table, const Timeline *timeline, const Flakiness *test)
{
    const TextContext *context = &table->context;
    const Series *series = test->series;
    const char *id = condition_id(test->condition);
    const bool has_previous =
        test->since && test->condition != TEST_ENDED && test->since > series->observations.items;
    table_add_row(table)->is_notable = test->condition != TEST_ENDED;
    series_add_cells(table, timeline, series);
    table_add_cell(table, (TableCell){wording_term(context->wording, "condition", id), id,
                                      .is_alarming = test->condition == TEST_BROKEN});
    table_add_cell(table, commit_cell(context, timeline, test->since));
    table_add_cell(table, commit_cell(context, timeline, has_previous ? test->since - 1 : NULL));
    table_add_count(table, test->runs);
    table_add_count(table, test->failures);
    table_add_score(table, measured(failure_rate(test)), 1);
    table_add_count(table, test->flips);
}

static bool build(Arena *arena, const ViewInput *input, Figure *figure)
{
    figure->timeline =
        timeline_build(arena, &input->dataset->reports, &input->options->selection.period,
                       FOLLOW_CHOSEN, input->diagnostics);
    return figure->timeline != NULL;
}

static void tabulate(Table *table, const Figure *figure)
{
    Arena *arena = table->context.arena;
    const Selection *selection = &figure->options.selection;
    const Timeline *timeline = figure->timeline;
    size_t counts[TEST_STABLE + 1] = {0};
    FlakinessList tests = find_flaky(arena, timeline, selection, counts);
    table->caption = make_caption(&table->context, timeline, selection, counts);
    const size_t left_out = selection_trim(selection, &tests.count);
    caption_add_omissions(&table->context, &table->caption, "tasks.tests", tests.count, left_out,
                          0);

    series_add_columns(table);
    table_add_column(table, (TableColumn){.key = "verdict"});
    table_add_column(table, (TableColumn){.key = "since"});
    table_add_column(table, (TableColumn){.key = "previous"});
    table_add_column(table, (TableColumn){"runs", .content = CONTENT_NUMBER});
    table_add_column(table, (TableColumn){"failures", .content = CONTENT_NUMBER});
    table_add_column(table, (TableColumn){"failure_rate", .content = CONTENT_NUMBER});
    table_add_column(table, (TableColumn){"flips", .content = CONTENT_NUMBER});
    LIST_EACH (test, tests) {
        add_test(table, timeline, test);
    }
}

static Suitability accepts(const Report *report, const ViewOptions *options G_GNUC_UNUSED)
{
    return report_has(report, run_is_judged) ? SUITS_IF_ASKED : SUITS_NOT;
}

const View flaky_view = {
    .name = "flaky",
    .needs = "a history of tests, or their results at several commits or dates",
    .options = OPTIONS_FOR_ORDER | OPTIONS_FOR_FILTER | OPTIONS_FOR_PERIOD,
    .history = HISTORY_ALWAYS,
    .accepts = accepts,
    .build = build,
    .tabulate = tabulate,
};
