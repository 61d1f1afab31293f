/* The dossier's first page: the leading figures of each chart, and why they could be misread. */
#include "base/number.h"
#include "report/report_document.h"

enum {
    MOST_LEADERS = 4,
    MOST_SERIES_IN_LINE = 3,
};

typedef struct {
    const TextContext *voice;
    Listing *listing;
} Brief;

static void add_row(const Brief *brief, const char *name, const char *figure)
{
    listing_add(brief->voice->arena, brief->listing,
                (const ListingField[]){{.text = name}, {.text = figure}});
}

static void add_rest(const Brief *brief, size_t left_out)
{
    if (left_out > 0) {
        add_row(brief, wording_count(brief->voice->wording, "list.more", left_out), NULL);
    }
}

static void brief_ranking(const Brief *brief, const Dataset *dataset)
{
    const TextContext *voice = brief->voice;
    const Ranking *ranking =
        ranking_arrange(voice->arena, dataset_ranking(dataset), &(Selection){.top = MOST_LEADERS});
    const int places = ranking_places(ranking);
    LIST_EACH (entry, ranking->entries) {
        add_row(brief, say_name(voice, entry->name),
                entry->value.present ? say_ranked(voice, ranking, places, entry->value.value)
                                     : say_status(voice, STATUS_NOT_RUN));
    }
    add_rest(brief, ranking->left_out);
}

static void brief_scores(const Brief *brief, const Dataset *dataset)
{
    const TextContext *voice = brief->voice;
    const Grid *grid = grid_build(voice->arena, dataset, &(Selection){.top = MOST_LEADERS});
    const int places = grid_places(grid);
    LIST_EACH (subject, grid->subjects) {
        Strings parts = {0};
        LIST_PUSH(voice->arena, parts, say_name(voice, subject->label));
        LIST_PUSH(voice->arena, parts, say_standing(voice, subject));
        const Measure shared = tally_score(&subject->shared);
        if (grid_has_shared_score(grid) && shared.present) {
            LIST_PUSH(voice->arena, parts,
                      PHRASE(voice->wording, "summary.shared",
                             {"count", number_count(voice->arena, grid->shared_count)},
                             {"score", say_score(voice, shared, places)}));
        }
        add_row(brief, strings_join(voice->arena, &parts, CAPTION_SEPARATOR),
                say_score(voice, tally_score(&subject->tally), places));
    }
    add_rest(brief, grid->left_out);
}

static void brief_matrix(const Brief *brief, const Dataset *dataset)
{
    const Tally total = grid_total(grid_build(brief->voice->arena, dataset, &(Selection){0}));
    add_row(brief, say_counts(brief->voice, &total), NULL);
}

static const char *say_passes_of(const TextContext *voice, const Run *run)
{
    Tally tally = {0};
    LIST_EACH (result, run->results) {
        tally_add(&tally, result->status, result->value, 1);
    }
    return say_passes(voice, &tally);
}

static void brief_pairs(const Brief *brief, const Dataset *dataset)
{
    const TextContext *voice = brief->voice;
    for (size_t i = 0; i < dataset->reports.count && i < MOST_LEADERS; i++) {
        const RunPair *pair = dataset->reports.items[i]->pair;
        add_row(
            brief,
            PHRASE(voice->wording, "results.pair", {"before", say_name(voice, pair->before.name)},
                   {"after", say_name(voice, pair->after.name)}),
            PHRASE(voice->wording, "summary.pair", {"before", say_passes_of(voice, &pair->before)},
                   {"after", say_passes_of(voice, &pair->after)}));
    }
    add_rest(brief, dataset->reports.count - MIN(dataset->reports.count, MOST_LEADERS));
}

static void brief_series(const Brief *brief, const Timetable *table)
{
    const TextContext *voice = brief->voice;
    for (size_t column = 0; column < table->columns.count && column < MOST_LEADERS; column++) {
        size_t count = 0;
        LIST_EACH (row, table->rows) {
            count += row->cells[column].time.median.present;
        }
        add_row(brief, say_name(voice, table->columns.items[column].label),
                wording_count(voice->wording, "summary.measured", count));
    }
    add_rest(brief, table->columns.count - MIN(table->columns.count, MOST_LEADERS));
}

/* The first workloads, with each series' figure if there are few enough to stand in a line. */
static void brief_timings(const Brief *brief, const Dataset *dataset)
{
    const TextContext *voice = brief->voice;
    const Timings timings = dataset_timings(voice->arena, dataset);
    const Timetable *table = timetable_build(voice->arena, &timings, &(Selection){0});
    if (table->columns.count > MOST_SERIES_IN_LINE) {
        brief_series(brief, table);
        return;
    }
    Strings labels = {0};
    LIST_EACH (column, table->columns) {
        LIST_PUSH(voice->arena, labels, say_name(voice, column->label));
    }
    if (labels.count > 1) {
        add_row(brief,
                PHRASE(voice->wording, "summary.series",
                       {"names", strings_join(voice->arena, &labels, CAPTION_SEPARATOR)}),
                NULL);
    }
    for (size_t i = 0; i < table->rows.count && i < MOST_LEADERS; i++) {
        const TimeRow *row = &table->rows.items[i];
        Strings figures = {0};
        for (const TimeCell *cell = row->cells; cell < row->cells + labels.count; cell++) {
            const Status status = time_cell_status(cell);
            LIST_PUSH(voice->arena, figures,
                      status == STATUS_MEASURED
                          ? say_quantity(voice, &table->quantity, cell->time.median.value)
                          : say_status(voice, status));
        }
        add_row(brief, say_name(voice, row->label),
                strings_join(voice->arena, &figures, CAPTION_SEPARATOR));
    }
    add_rest(brief, table->rows.count - MIN(table->rows.count, MOST_LEADERS));
}

static void add_brief(const TextContext *voice, Chapter *chapter, const Figure *figure)
{
    static const Head heads[] = {{.kind = FIELD_TEXT}, {.kind = FIELD_FIGURE}};
    Brief brief = {voice, LISTING_NEW(voice, heads)};
    const Chart *chart = figure->plan.chart;
    const Dataset *dataset = &figure->plan.dataset;
    if (chart->draw == draw_leaderboard) {
        brief_ranking(&brief, dataset);
    } else if (chart->draw == draw_live) {
        brief_scores(&brief, dataset);
    } else if (chart->draw == draw_matrix) {
        brief_matrix(&brief, dataset);
    } else if (chart->draw == draw_compare) {
        brief_pairs(&brief, dataset);
    } else {
        brief_timings(&brief, dataset);
    }
    chapter_say(voice, chapter, BLOCK_LABEL, figure->title);
    chapter_list(voice, chapter, brief.listing);
}

Chapter report_summary(const TextContext *voice, const Findings *findings)
{
    Chapter chapter = chapter_new(voice, "summary");
    GHashTable *noticed = arena_table(voice->arena);
    LIST_EACH (figure, *findings->figures) {
        add_brief(voice, &chapter, figure);
        LIST_EACH (notice, figure->scenes[SHADE_LIGHT][BREADTH_WIDE]->notices) {
            if (g_hash_table_add(noticed, (char *)*notice)) {
                chapter_say(voice, &chapter, BLOCK_NOTICE, *notice);
            }
        }
    }
    return chapter;
}
