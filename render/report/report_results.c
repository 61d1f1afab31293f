/* The release report's tables of results: one for each ranking, subject, comparison and timing
 * chart. */
#include "base/number.h"
#include "report/report_document.h"
#include "views/tables.h"
#include "views/vote_caption.h"

static TableCell status_cell(const TextContext *context, Status status)
{
    return (TableCell){format_status(context, status), .status = status};
}

static const char *format_value(const TextContext *context, Outcome outcome)
{
    if (!outcome.value.present) {
        return "–";
    }
    return (outcome.status == STATUS_MEASURED ? text_from_number : number_short_score)(
        context->arena, outcome.value.value);
}

static void add_ranking(const TextContext *context, Chapter *chapter, const Figure *figure)
{
    Arena *arena = context->arena;
    const Leaderboard *ranking =
        leaderboard_build(arena, &figure->plan.dataset, &(Selection){0}, NULL);
    const TableColumn columns[] = {
        {"rank", .look = LOOK_FIGURE},
        {"name", .look = LOOK_NAME},
        {leaderboard_key(ranking), .look = LOOK_FIGURE},
        {"interval", .look = LOOK_FIGURE},
        {"grade", .look = LOOK_TEXT},
        {"note", .look = LOOK_TEXT},
    };
    Table *table = REPORT_TABLE(context, columns);
    LIST_EACH (entry, ranking->entries) {
        const Facts *details = &entry->run->details;
        const char *version = facts_lookup(details, "version");
        const char *note = facts_lookup(details, "note");
        const TableCell row[] = {
            {.text = entry->values->present ? leaderboard_rank(context, entry).text : "–"},
            {entry->name, .url = report_url(arena, facts_lookup(details, "url")),
             .detail = text_is_empty(version)
                           ? NULL
                           : PHRASE(context->wording, "leaderboard.version", {"version", version})},
            leaderboard_value(context, ranking, entry, 0),
            leaderboard_interval(context, ranking, entry),
            {.text = facts_lookup(details, "grade")},
            {.text = text_is_empty(note) ? NULL : note},
        };
        report_add_row(table, row);
    }
    chapter_add_text(context, chapter, BLOCK_HEADING, figure->title);
    chapter_add_table(chapter, table);
}

static const char *format_subject(const TextContext *context, const Grid *grid,
                                  const Subject *subject)
{
    const Measure score = tally_score(&subject->tally);
    Strings parts = {0};
    if (score.present && !grid->is_numeric) {
        LIST_PUSH(context->arena, parts,
                  PHRASE(context->wording, "results.score",
                         {"score", number_short_score(context->arena, score.value)}));
    }
    LIST_PUSH(context->arena, parts, verdict_id(subject->run->verdict));
    LIST_PUSH(context->arena, parts, format_counts(context, &subject->tally));
    LIST_PUSH(context->arena, parts, subject->run->file);
    return strings_join(context->arena, &parts, CAPTION_SEPARATOR);
}

/* Empty, not NULL, so that every subject's table has the same columns. */
static const char *format_message(const TextContext *context, const Grid *grid,
                                  const Result *result)
{
    if (!result) {
        return PHRASE(context->wording, "results.absent");
    }
    return result->message || grid->is_numeric ? result->message : "";
}

static void add_subject(const TextContext *context, Chapter *chapter, const Grid *grid,
                        const Subject *subject)
{
    const TableColumn columns[] = {
        {"task", .look = LOOK_NAME},
        {"category", .look = LOOK_MUTED},
        {"status", .look = LOOK_STATUS},
        {grid->is_numeric ? "value" : "score", .look = LOOK_FIGURE},
        {"time", .look = LOOK_FIGURE},
        {"message", .look = LOOK_TEXT},
    };
    Table *table = REPORT_TABLE(context, columns);
    /* A suite's name is too long for a column of its own. */
    const bool has_suites = grid->kind == RUN_TESTS;
    for (size_t i = 0; i < grid->rows.count; i++) {
        const GridRow *own = &grid->rows.items[i];
        const Result *result = subject->results[i];
        const Outcome outcome = grid_outcome(grid, subject, i);
        const Measure seconds = result ? result_seconds(result) : unmeasured();
        const TableCell row[] = {
            {own->task->id, .detail = has_suites ? own->category : NULL},
            {.text = has_suites ? NULL : own->category},
            grid->is_numeric && outcome.status == STATUS_MEASURED
                ? (TableCell){0}
                : (TableCell){format_outcome(
                                  context, (Outcome){outcome.status, .is_flaky = outcome.is_flaky}),
                              .status = outcome.status},
            {.text = format_value(context, outcome)},
            {.text = seconds.present ? number_duration(context->arena, seconds.value) : NULL},
            {.text = format_message(context, grid, result)},
        };
        report_add_row(table, row);
    }
    chapter_add_text(context, chapter, BLOCK_HEADING, subject->label);
    chapter_add_text(context, chapter, BLOCK_MUTED, format_subject(context, grid, subject));
    chapter_add_table(chapter, table);
}

static void add_grid(const TextContext *context, Chapter *chapter, const Dataset *dataset)
{
    const Grid *grid = grid_build(context->arena, dataset, &(Selection){0});
    LIST_EACH (subject, grid->subjects) {
        add_subject(context, chapter, grid, subject);
    }
}

static void add_votes(const TextContext *context, Chapter *chapter, const Figure *figure)
{
    static const TableColumn columns[] = {{"subject", .look = LOOK_NAME},
                                          {"opponent", .look = LOOK_NAME},
                                          {"votes", .look = LOOK_TEXT}};
    Table *table = REPORT_TABLE(context, columns);
    const Report *report = figure->plan.dataset.reports.items[0];
    LIST_EACH (pair, report->votes.pairs) {
        const TableCell row[] = {
            {.text = report->runs.items[pair->first]->subject},
            {.text = report->runs.items[pair->second]->subject},
            {.text = format_pair_votes(context, pair)},
        };
        report_add_row(table, row);
    }
    chapter_add_text(context, chapter, BLOCK_HEADING, figure->title);
    chapter_add_table(chapter, table);
}

static void add_pair(const TextContext *context, Chapter *chapter, const Report *report)
{
    static const TableColumn columns[] = {{"check", .look = LOOK_NAME},
                                          {"category", .look = LOOK_MUTED},
                                          {"before", .look = LOOK_STATUS},
                                          {"after", .look = LOOK_STATUS}};
    Table *table = REPORT_TABLE(context, columns);
    const Run *before = report->runs.items[SIDE_OLD];
    const Run *after = report->runs.items[SIDE_NEW];
    /* An A/B report has one row for both of a check's results. */
    for (size_t i = 0; i < before->results.count; i++) {
        const Result *result = &before->results.items[i];
        const TableCell row[] = {
            {.text = result->task->id},
            {.text = result->task->category},
            status_cell(context, result->status),
            status_cell(context, after->results.items[i].status),
        };
        report_add_row(table, row);
    }
    chapter_add_text(context, chapter, BLOCK_HEADING,
                     PHRASE(context->wording, "results.pair", {"before", before->subject},
                            {"after", after->subject}));
    chapter_add_text(context, chapter, BLOCK_MUTED, before->file);
    chapter_add_table(chapter, table);
}

static void add_time(Table *table, const TimingPivot *pivot, const TimingRow *row, size_t series,
                     size_t number)
{
    const TextContext *context = &table->context;
    const Metric *metric = pivot->metrics.items[number];
    const Pooled *own = &row->cells[series].metrics[number];
    const Measure median = own->summary.median;
    const TableCell cells[] = {
        {.text = series == 0 ? row->label : NULL},
        {.text = pivot->columns.count > 1 ? pivot->columns.items[series].label : NULL},
        pooled_status(own) == STATUS_MEASURED ? (TableCell){0}
                                              : status_cell(context, pooled_status(own)),
        {.text = median.present ? format_quantity(context, metric, median.value) : "–"},
        {.text = format_range(context, metric, &own->summary)},
        {.text = own->runs > 0 ? number_count(context->arena, own->runs) : NULL},
        {.text = own->ratio.present ? number_ratio(context->arena, own->ratio.value) : NULL},
        {.text = own->message ? own->message : format_secondary(context, &row->cells[series])},
    };
    report_add_row(table, cells);
}

static void add_timings(const TextContext *context, Chapter *chapter, const Figure *figure)
{
    static const TableColumn columns[] = {
        {"workload", .look = LOOK_NAME}, {"series", .look = LOOK_MUTED},
        {"status", .look = LOOK_STATUS}, {"median", .look = LOOK_FIGURE},
        {"range", .look = LOOK_FIGURE},  {"runs", .look = LOOK_FIGURE},
        {"ratio", .look = LOOK_FIGURE},  {"note", .look = LOOK_TEXT},
    };
    const TimingPivot *pivot =
        timing_pivot_build(context->arena, &figure->plan.dataset, &(Selection){0}, NULL);
    chapter_add_text(context, chapter, BLOCK_HEADING, figure->title);
    for (size_t i = 0; i < pivot->metrics.count; i++) {
        Table *table = REPORT_TABLE(context, columns);
        LIST_EACH (row, pivot->rows) {
            for (size_t series = 0; series < pivot->columns.count; series++) {
                add_time(table, pivot, row, series, i);
            }
        }
        chapter_add_text(context, chapter, BLOCK_LABEL,
                         pivot->metrics.count > 1 ? format_metric(context, pivot->metrics.items[i])
                                                  : NULL);
        chapter_add_table(chapter, table);
    }
}

/* The figures were drawn from the same pivots, so none of those fails here. */
Chapter report_results(const TextContext *context, const Findings *findings)
{
    Chapter chapter = chapter_new(context, "results");
    LIST_EACH (figure, *findings->figures) {
        const ChartPlan *plan = &figure->plan;
        if (plan->chart == &leaderboard_view) {
            add_ranking(context, &chapter, figure);
        } else if (plan->dataset.reports.items[0]->votes.kind == VOTES_PAIRED) {
            add_votes(context, &chapter, figure);
        } else if (plan->chart == &matrix_view && !plan->dataset.reports.items[0]->is_history) {
            add_grid(context, &chapter, &plan->dataset);
        } else if (plan->chart == &compare_view) {
            LIST_EACH (report, plan->dataset.reports) {
                add_pair(context, &chapter, *report);
            }
        } else if (plan->chart == &perf_view &&
                   !report_has(plan->dataset.reports.items[0], run_is_judged)) {
            add_timings(context, &chapter, figure);
        }
    }
    return chapter;
}
