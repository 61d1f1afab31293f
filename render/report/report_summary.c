/* The release report's first page: the leading figures of each chart, and why they could be
 * misread. */
#include "base/number.h"
#include "report/report_document.h"
#include "views/tables.h"

enum {
    MOST_LEADERS = 4,
    MOST_SERIES_IN_LINE = 3,
};

static void add_row(Table *brief, const char *name, const char *figure)
{
    report_add_row(brief, (const TableCell[]){{.text = name}, {.text = figure}});
}

static void add_rest(Table *brief, size_t left_out)
{
    if (left_out > 0) {
        add_row(brief, wording_count(brief->context.wording, "list.more", left_out), NULL);
    }
}

static void brief_ranking(Table *brief, const Dataset *dataset)
{
    const TextContext *context = &brief->context;
    const Leaderboard *ranking =
        leaderboard_build(context->arena, dataset, &(Selection){.top = MOST_LEADERS}, NULL);
    LIST_EACH (entry, ranking->entries) {
        add_row(brief, format_name(context, entry->name),
                leaderboard_value(context, ranking, entry, 0).text);
    }
    add_rest(brief, ranking->left_out);
}

static void brief_scores(Table *brief, const Dataset *dataset)
{
    const TextContext *context = &brief->context;
    const Grid *grid = grid_build(context->arena, dataset, &(Selection){.top = MOST_LEADERS});
    const int places = grid_places(grid);
    LIST_EACH (subject, grid->subjects) {
        Strings parts = {0};
        LIST_PUSH(context->arena, parts, format_name(context, subject->label));
        LIST_PUSH(context->arena, parts, format_standing(context, subject));
        const Measure shared = tally_score(&subject->shared);
        if (grid_has_shared_score(grid) && shared.present) {
            LIST_PUSH(context->arena, parts,
                      PHRASE(context->wording, "summary.shared",
                             {"count", number_count(context->arena, grid->shared_count)},
                             {"score", format_score(context, shared, places)}));
        }
        add_row(brief, strings_join(context->arena, &parts, CAPTION_SEPARATOR),
                format_score(context, tally_score(&subject->tally), places));
    }
    add_rest(brief, grid->left_out);
}

static void brief_matrix(Table *brief, const Dataset *dataset)
{
    const Votes *votes = &dataset->reports.items[0]->votes;
    if (votes->kind == VOTES_PAIRED) {
        add_row(brief, wording_count(brief->context.wording, "votes", votes->total), NULL);
        return;
    }
    const Tally total = grid_total(grid_build(brief->context.arena, dataset, &(Selection){0}));
    add_row(brief, format_counts(&brief->context, &total), NULL);
}

static const char *format_passes_of(const TextContext *context, const Run *run)
{
    Tally tally = {0};
    LIST_EACH (result, run->results) {
        tally_add(&tally, result->status, result->score, 1);
    }
    return format_passes(context, &tally);
}

static void brief_pairs(Table *brief, const Dataset *dataset)
{
    const TextContext *context = &brief->context;
    for (size_t i = 0; i < dataset->reports.count && i < MOST_LEADERS; i++) {
        Run *const *runs = dataset->reports.items[i]->runs.items;
        add_row(brief,
                PHRASE(context->wording, "results.pair",
                       {"before", format_name(context, runs[SIDE_OLD]->subject)},
                       {"after", format_name(context, runs[SIDE_NEW]->subject)}),
                PHRASE(context->wording, "summary.pair",
                       {"before", format_passes_of(context, runs[SIDE_OLD])},
                       {"after", format_passes_of(context, runs[SIDE_NEW])}));
    }
    add_rest(brief, dataset->reports.count - MIN(dataset->reports.count, MOST_LEADERS));
}

static void brief_series(Table *brief, const TimingPivot *pivot)
{
    const TextContext *context = &brief->context;
    for (size_t column = 0; column < pivot->columns.count && column < MOST_LEADERS; column++) {
        size_t count = 0;
        LIST_EACH (row, pivot->rows) {
            count += row->cells[column].metrics->summary.median.present;
        }
        add_row(brief, format_name(context, pivot->columns.items[column].label),
                wording_count(context->wording, "summary.measured", count));
    }
    add_rest(brief, pivot->columns.count - MIN(pivot->columns.count, MOST_LEADERS));
}

/* The first workloads, with each series' figure if there are few enough to stand in a line. */
static void brief_timings(Table *brief, const Dataset *dataset)
{
    const TextContext *context = &brief->context;

    const TimingPivot *pivot = timing_pivot_build(context->arena, dataset, &(Selection){0}, NULL);
    if (pivot->columns.count > MOST_SERIES_IN_LINE) {
        brief_series(brief, pivot);
        return;
    }
    Strings labels = {0};
    LIST_EACH (column, pivot->columns) {
        LIST_PUSH(context->arena, labels, format_name(context, column->label));
    }
    if (labels.count > 1) {
        add_row(brief,
                PHRASE(context->wording, "summary.series",
                       {"names", strings_join(context->arena, &labels, CAPTION_SEPARATOR)}),
                NULL);
    }
    for (size_t i = 0; i < pivot->rows.count && i < MOST_LEADERS; i++) {
        const TimingRow *row = &pivot->rows.items[i];
        Strings figures = {0};
        for (const TimingCell *cell = row->cells; cell < row->cells + labels.count; cell++) {
            const Status status = pooled_status(cell->metrics);
            LIST_PUSH(context->arena, figures,
                      status == STATUS_MEASURED
                          ? format_quantity(context, pivot->metrics.items[0],
                                            cell->metrics->summary.median.value)
                          : format_status(context, status));
        }
        add_row(brief, format_name(context, row->label),
                strings_join(context->arena, &figures, CAPTION_SEPARATOR));
    }
    add_rest(brief, pivot->rows.count - MIN(pivot->rows.count, MOST_LEADERS));
}

static void add_brief(const TextContext *context, Chapter *chapter, const Figure *figure)
{
    static const TableColumn columns[] = {{.look = LOOK_TEXT}, {.look = LOOK_FIGURE}};
    Table *brief = REPORT_TABLE(context, columns);
    const View *chart = figure->plan.chart;
    const Dataset *dataset = &figure->plan.dataset;
    if (chart == &leaderboard_view) {
        brief_ranking(brief, dataset);
    } else if (chart == &live_view) {
        brief_scores(brief, dataset);
    } else if (chart == &matrix_view) {
        brief_matrix(brief, dataset);
    } else if (chart == &compare_view) {
        brief_pairs(brief, dataset);
    } else if (chart == &perf_view) {
        brief_timings(brief, dataset);
    }
    chapter_add_text(context, chapter, BLOCK_LABEL, figure->title);
    chapter_add_table(chapter, brief);
}

Chapter report_summary(const TextContext *context, const Findings *findings)
{
    Chapter chapter = chapter_new(context, "summary");
    GHashTable *noticed = arena_table(context->arena);
    LIST_EACH (figure, *findings->figures) {
        add_brief(context, &chapter, figure);
        LIST_EACH (notice, figure->scenes[SHADE_LIGHT][BREADTH_WIDE]->notices) {
            if (g_hash_table_add(noticed, (char *)*notice)) {
                chapter_add_text(context, &chapter, BLOCK_NOTICE, *notice);
            }
        }
    }
    return chapter;
}
