#include "report/headlines.h"

#include "report/figure_tables.h"
#include "views/compare_caption.h"
#include "views/trend_caption.h"

enum {
    MOST_HEADLINES = 4
};

/* Those of one figure, the most telling first. */
typedef struct {
    TextContext context;
    const Figure *figure;
    const ChartPlan *plan;
    const char *label;
    Headlines list;
} HeadlineOffers;

static void offer(HeadlineOffers *offers, const char *value, const char *name, const char *detail,
                  Status status)
{
    const TextContext *context = &offers->context;
    LIST_PUSH(context->arena, offers->list,
              (Headline){offers->figure, offers->label, value,
                         name ? format_name(context, name) : NULL, detail, status});
}

static const char *text_under(const Table *table, const TableRow *row, const char *key)
{
    for (size_t i = 0; i < table->columns.count; i++) {
        if (text_equal(table->columns.items[i].key, key)) {
            return row->cells.items[i].text;
        }
    }
    return NULL;
}

static const TableCell *first_result(const Table *table, const TableRow *row)
{
    size_t column = 0;
    while (table->columns.items[column].content != CONTENT_RESULT) {
        column++;
    }
    return &row->cells.items[column];
}

/* NULL if the table has no ranks, and the row does not have the highest score alone. */
static const char *format_place(const Table *table, const TableRow *row)
{
    const Wording *wording = table->context.wording;
    const char *own = text_under(table, row, "rank");
    const char *rank = own ? own : text_under(table, row, "ranks");
    if (rank) {
        return PHRASE(wording, "headline.rank", {"rank", rank},
                      {"count", number_count(table->context.arena, table->rows.count)});
    }
    LIST_EACH (other, table->rows) {
        const Measure score = first_result(table, other)->value;
        if (other != row && score.present && score.value >= first_result(table, row)->value.value) {
            return NULL;
        }
    }
    return wording_count(wording, "headline.highest", table->rows.count);
}

/* "Rank 1–4 of 6 · 372/500 pass" */
static const char *format_basis(const Table *table, const TableRow *row)
{
    const TextContext *context = &table->context;
    const char *passed = text_under(table, row, "passed");
    const char *parts[] = {
        table->rows.count > 1 ? format_place(table, row) : NULL,
        passed ? PHRASE(context->wording, "headline.passes", {"passed", passed},
                        {"attempted", text_under(table, row, "attempted")})
               : NULL,
        text_under(table, row, "verdict"),
    };
    return strings_join(context->arena, &STRINGS_OF(parts), CAPTION_SEPARATOR);
}

/* From the view's own table, so that the numbers and the ranks are those of its chart. */
static void offer_leaders(HeadlineOffers *offers)
{
    ViewOptions options = {.canvas = offers->plan->options.canvas,
                           .selection = offers->plan->options.selection};
    options.selection.order = ORDER_SCORE;
    const Table *shown = figure_tabulate(&offers->context, offers->figure->asked, &options);
    const bool is_cut = options.selection.top > 0;
    options.selection.top = 0;
    const Table *whole =
        is_cut ? figure_tabulate(&offers->context, offers->figure->asked, &options) : shown;
    for (size_t i = 0; shown && whole && i < shown->rows.count && i < MOST_HEADLINES; i++) {
        const TableRow *row = &shown->rows.items[i];
        const char *name = text_under(shown, row, "name");
        if (first_result(shown, row)->value.present) {
            offer(offers, first_result(shown, row)->text,
                  name ? name : text_under(shown, row, "subject"),
                  format_basis(whole, &whole->rows.items[i]), STATUS_MEASURED);
        }
    }
}

static const char *format_count_of(const TextContext *context, const char *noun, RunKind kind,
                                   size_t count)
{
    return wording_count(context->wording, phrase_for(context, noun, kind), count);
}

/* All that failed come first, so that none is left out for want of room. */
static void offer_counts(HeadlineOffers *offers)
{
    const TextContext *context = &offers->context;
    Arena *scratch = arena_new();
    const Grid *grid = grid_build(scratch, &offers->plan->dataset, &(Selection){0});
    const Tally total = grid_total(grid);
    const char *of = PHRASE(context->wording, "headline.of",
                            {"total", format_count_of(context, "tasks", grid->kind, total.rows)});
    /* The figure's own title, "Tests passed", would be misread over a count of failures. */
    if (text_is_empty(offers->plan->options.canvas.caption.title)) {
        offers->label =
            grid->subjects.count == 1
                ? arena_strdup(context->arena, grid->subjects.items[0].label)
                : format_count_of(context, "subjects", grid->kind, grid->subjects.count);
    }
    arena_drop(scratch);
    Tally failed = {0};
    Tally idle = {0};
    size_t failures = 0;
    for (Status status = STATUS_NOT_RUN; status < STATUS_COUNT; status++) {
        failed.counts[status] = status_is_failure(status) ? total.counts[status] : 0;
        idle.counts[status] = status_is_attempted(status) ? 0 : total.counts[status];
        failures += failed.counts[status];
    }
    if (failures > 0) {
        const bool are_alike = failed.counts[STATUS_FAIL] == failures;
        offer(offers, number_count(context->arena, failures),
              PHRASE(context->wording, "headline.failed"),
              are_alike ? of : format_counts(context, &failed), STATUS_FAIL);
    }
    offer(offers, number_count(context->arena, total.counts[STATUS_PASS]),
          PHRASE(context->wording, "headline.passed"), format_with_flaky(context, of, total.flaky),
          total.counts[STATUS_PASS] > 0 ? STATUS_PASS : STATUS_MEASURED);
    if (total.rows > total.attempted) {
        const size_t count = total.rows - total.attempted;
        offer(offers, number_count(context->arena, count), format_status(context, STATUS_NOT_RUN),
              idle.counts[STATUS_NOT_RUN] == count ? of : format_counts(context, &idle),
              STATUS_NOT_RUN);
    }
}

static void offer_scores(HeadlineOffers *offers)
{
    const Runs runs = dataset_runs(offers->context.arena, &offers->plan->dataset, run_suits_grid);
    const bool are_tests = runs.items[0]->kind == RUN_TESTS;
    if (!are_tests) {
        offer_leaders(offers);
    }
    if (run_is_judged(runs.items[0]) && (are_tests || runs.count == 1)) {
        offer_counts(offers);
    }
}

static size_t count_worse(const Diff *diff)
{
    return diff->counts[CHANGE_REGRESSED] + diff->counts[CHANGE_LOST];
}

/* The latest comparison, unless another got worse. */
static void offer_change(HeadlineOffers *offers)
{
    const TextContext *context = &offers->context;
    const Comparison *comparison =
        comparison_build(context->arena, &offers->plan->dataset, &offers->plan->options.selection,
                         diagnostics_new(context->arena));
    const Diff *chosen = comparison->diffs.items;
    LIST_EACH (diff, comparison->diffs) {
        chosen = count_worse(diff) > 0 || count_worse(chosen) == 0 ? diff : chosen;
    }
    const char *heading = format_diff_heading(context, comparison, chosen);
    const char *value =
        chosen->kind == DIFF_OF_SCORES && count_worse(chosen) == 0
            ? format_passes(context, &chosen->tallies[SIDE_NEW])
            : wording_count(context->wording, "headline.worse", count_worse(chosen));
    offer(offers, value, heading ? heading : format_pair(context, chosen->pair),
          format_changes(context, chosen), count_worse(chosen) > 0 ? STATUS_FAIL : STATUS_MEASURED);
}

typedef struct {
    const char *name;
    double value;
} NamedTiming;

static int compare_values(const NamedTiming *left, const NamedTiming *right)
{
    return COMPARE(left->value, right->value);
}

/* What failed, and the two ends of the rest. Unlike workloads have no winner. */
static void offer_timings(HeadlineOffers *offers)
{
    const TextContext *context = &offers->context;
    Arena *arena = context->arena;
    Selection selection = offers->plan->options.selection;
    selection.top = 0;
    const TimingPivot *pivot =
        timing_pivot_build(arena, &offers->plan->dataset, &selection, diagnostics_new(arena));
    LIST(NamedTiming) values = {0};
    size_t failures = 0;
    LIST_EACH (row, pivot->rows) {
        for (size_t i = 0; i < pivot->columns.count; i++) {
            const Measure median = pooled_sound_median(row->cells[i].metrics);
            const char *parts[] = {row->label,
                                   pivot->columns.count > 1 ? pivot->columns.items[i].label : NULL};
            failures += status_is_failure(pooled_status(row->cells[i].metrics));
            if (median.present) {
                LIST_PUSH(arena, values,
                          (NamedTiming){strings_join(arena, &STRINGS_OF(parts), CAPTION_SEPARATOR),
                                        median.value});
            }
        }
    }
    if (failures > 0) {
        offer(offers, number_count(arena, failures), PHRASE(context->wording, "headline.failed"),
              NULL, STATUS_FAIL);
    }
    LIST_SORT(values, compare_values);
    for (size_t end = 0; end < MIN(values.count, 2); end++) {
        const Metric *metric = pivot->metrics.items[0];
        const bool is_highest = (end == 0) == (metric->better == BETTER_HIGHER);
        const NamedTiming *own = &values.items[is_highest ? values.count - 1 : 0];
        const char *key = is_highest ? "headline.highest" : "headline.lowest";
        offer(offers, format_quantity(context, metric, own->value), own->name,
              values.count > 1 ? wording_count(context->wording, key, values.count) : NULL,
              STATUS_MEASURED);
    }
}

/* The latest change that a commit made; of several at once, that of the first panel. */
static void offer_shift(HeadlineOffers *offers)
{
    const TextContext *context = &offers->context;
    const TrendPivot *pivot =
        trend_pivot_build(context->arena, &offers->plan->dataset, &offers->plan->options.selection,
                          diagnostics_new(context->arena));
    const Course *course = NULL;
    const Shift *latest = NULL;
    for (size_t i = 0; pivot && i < pivot->trends.count; i++) {
        LIST_EACH (shift, pivot->trends.items[i]->shifts) {
            if (shift->kind != SHIFT_ENVIRONMENT &&
                (!latest || shift->first->commit > latest->first->commit)) {
                course = pivot->trends.items[i]->course;
                latest = shift;
            }
        }
    }
    if (latest) {
        offer(offers, format_shift_size(context, course, latest),
              format_course(context, pivot->timeline, course),
              PHRASE(context->wording, "headline.shift",
                     {"place", format_shift_place(context, pivot->timeline, latest)}),
              latest->is_better ? STATUS_PASS : STATUS_FAIL);
    }
}

static bool has_scores_of(const Figures *figures, const Report *report)
{
    LIST_EACH (figure, *figures) {
        const ChartPlan *plan = &figure->asked->plan;
        if ((plan->chart == &live_view || plan->chart == &leaderboard_view) &&
            plan->dataset.reports.items[0]->source == report->source) {
            return true;
        }
    }
    return false;
}

static Headlines find_offers(const TextContext *context, const Figures *figures,
                             const Figure *figure)
{
    const ChartPlan *plan = &figure->asked->plan;
    const Report *report = plan->dataset.reports.items[0];
    const bool is_judged = report_has(report, run_is_judged) && !report->is_history;
    HeadlineOffers offers = {
        {context->arena, figure->asked->look.wording, plan->options.canvas.caption.decimals},
        figure,
        plan,
        .label = figure->title};
    if (plan->chart == &leaderboard_view) {
        offer_leaders(&offers);
    } else if (plan->chart == &live_view) {
        offer_scores(&offers);
    } else if (plan->chart == &compare_view) {
        offer_change(&offers);
    } else if (plan->chart == &trend_view) {
        offer_shift(&offers);
    } else if (plan->chart == &perf_view && !is_judged) {
        offer_timings(&offers);
    } else if (plan->chart == &matrix_view && is_judged && !has_scores_of(figures, report)) {
        offer_counts(&offers);
    }
    return offers.list;
}

static const Source *source_of(const Headline *headline)
{
    return headline->figure->asked->plan.dataset.reports.items[0]->source;
}

/* If there is room, and it says something new. */
static void take(Arena *arena, Headlines *chosen, Headline headline)
{
    LIST_EACH (other, *chosen) {
        if (text_equal(other->value, headline.value) && text_equal(other->name, headline.name) &&
            source_of(other) == source_of(&headline)) {
            return;
        }
    }
    if (chosen->count < MOST_HEADLINES) {
        LIST_PUSH(arena, *chosen, headline);
    }
}

static int compare_figures(const Headline *left, const Headline *right)
{
    return COMPARE(left->figure, right->figure);
}

Headlines headlines_choose(const TextContext *context, const Figures *figures)
{
    Headlines *offers = ARENA_ARRAY(context->arena, Headlines, figures->count);
    Headlines chosen = {0};
    for (size_t i = 0; i < figures->count; i++) {
        offers[i] = find_offers(context, figures, &figures->items[i]);
        /* One place is the first figure's, and no success takes another from a failure. */
        if (offers[i].count > 0 &&
            (chosen.count == 0 || status_is_failure(offers[i].items[0].status))) {
            take(context->arena, &chosen, offers[i].items[0]);
        }
    }
    for (size_t turn = 0; turn < MOST_HEADLINES; turn++) {
        for (size_t i = 0; i < figures->count; i++) {
            if (turn < offers[i].count) {
                take(context->arena, &chosen, offers[i].items[turn]);
            }
        }
    }
    LIST_SORT(chosen, compare_figures);
    return chosen;
}
