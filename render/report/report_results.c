/* The dossier's tables of results: one for each ranking, subject, comparison and timing chart. */
#include "base/number.h"
#include "report/report_document.h"

static ListingField status_field(const TextContext *voice, Status status)
{
    return (ListingField){say_status(voice, status), .status = status};
}

static const char *say_value(const TextContext *voice, const Result *result)
{
    if (!result->value.present) {
        return "–";
    }
    return result->status == STATUS_MEASURED
               ? text_from_number(voice->arena, result->value.value)
               : number_short_score(voice->arena, result->value.value);
}

static void add_ranking(const TextContext *voice, Chapter *chapter, const Figure *figure)
{
    Arena *arena = voice->arena;
    const Ranking *ranking =
        ranking_arrange(arena, dataset_ranking(&figure->plan.dataset), &(Selection){0});
    const Head heads[] = {
        {"rank", FIELD_FIGURE},
        {"name", FIELD_NAME},
        {ranking->quantity ? "value" : "score", FIELD_FIGURE},
        {"grade", FIELD_TEXT},
        {"note", FIELD_TEXT},
    };
    Listing *listing = LISTING_NEW(voice, heads);
    const int places = ranking_places(ranking);
    LIST_EACH (entry, ranking->entries) {
        const bool has_value = entry->value.present;
        const char *version =
            text_is_empty(entry->version)
                ? NULL
                : PHRASE(voice->wording, "leaderboard.version", {"version", entry->version});
        const ListingField row[] = {
            {.text = has_value ? number_count(arena, entry->rank) : "–"},
            {entry->name, version, .url = report_url(arena, entry->url)},
            {.text = has_value ? say_ranked(voice, ranking, places, entry->value.value)
                               : say_status(voice, STATUS_NOT_RUN)},
            {.text = entry->grade},
            {.text = text_is_empty(entry->note) ? NULL : entry->note},
        };
        listing_add(arena, listing, row);
    }
    chapter_say(voice, chapter, BLOCK_HEADING, figure->title);
    chapter_list(voice, chapter, listing);
}

static const char *say_subject(const TextContext *voice, const Grid *grid, const Subject *subject)
{
    const Measure score = tally_score(&subject->tally);
    Strings parts = {0};
    if (score.present && !grid->is_numeric) {
        LIST_PUSH(voice->arena, parts,
                  PHRASE(voice->wording, "results.score",
                         {"score", number_short_score(voice->arena, score.value)}));
    }
    LIST_PUSH(voice->arena, parts, verdict_id(subject->run->verdict));
    LIST_PUSH(voice->arena, parts, say_counts(voice, &subject->tally));
    LIST_PUSH(voice->arena, parts, subject->run->file);
    return strings_join(voice->arena, &parts, CAPTION_SEPARATOR);
}

/* Empty, not NULL, so that every subject's table has the same columns. */
static const char *say_message(const TextContext *voice, const Grid *grid, const Result *result)
{
    if (!result->task) {
        return PHRASE(voice->wording, "results.absent");
    }
    return result->message || grid->is_numeric ? result->message : "";
}

static void add_subject(const TextContext *voice, Chapter *chapter, const Grid *grid,
                        const Subject *subject)
{
    const Head heads[] = {
        {"task", FIELD_NAME},     {"category", FIELD_ASIDE},
        {"status", FIELD_STATUS}, {grid->is_numeric ? "value" : "score", FIELD_FIGURE},
        {"time", FIELD_FIGURE},   {"message", FIELD_TEXT},
    };
    Listing *listing = LISTING_NEW(voice, heads);
    /* A suite's name is too long for a column of its own. */
    const bool has_suites = text_equal(grid->genre, "tests");
    for (size_t i = 0; i < grid->tasks.count; i++) {
        const Task *task = &grid->tasks.items[i];
        const Result *result = subject->cells[i];
        const Measure seconds = result->seconds;
        const ListingField row[] = {
            {task->id, .detail = has_suites ? task->category : NULL},
            {.text = has_suites ? NULL : task->category},
            grid->is_numeric && result->status == STATUS_MEASURED
                ? (ListingField){0}
                : status_field(voice, result->status),
            {.text = say_value(voice, result)},
            {.text = seconds.present ? number_duration(voice->arena, seconds.value) : NULL},
            {.text = say_message(voice, grid, result)},
        };
        listing_add(voice->arena, listing, row);
    }
    chapter_say(voice, chapter, BLOCK_HEADING, subject->label);
    chapter_say(voice, chapter, BLOCK_ASIDE, say_subject(voice, grid, subject));
    chapter_list(voice, chapter, listing);
}

static void add_grid(const TextContext *voice, Chapter *chapter, const Dataset *dataset)
{
    const Grid *grid = grid_build(voice->arena, dataset, &(Selection){0});
    LIST_EACH (subject, grid->subjects) {
        add_subject(voice, chapter, grid, subject);
    }
}

static void add_pair(const TextContext *voice, Chapter *chapter, const RunPair *pair)
{
    static const Head heads[] = {{"check", FIELD_NAME},
                                 {"category", FIELD_ASIDE},
                                 {"before", FIELD_STATUS},
                                 {"after", FIELD_STATUS}};
    Listing *listing = LISTING_NEW(voice, heads);
    for (size_t i = 0; i < pair->before.results.count; i++) {
        const Result *before = &pair->before.results.items[i];
        const ListingField row[] = {
            {.text = before->task},
            {.text = before->category},
            status_field(voice, before->status),
            status_field(voice, pair->after.results.items[i].status),
        };
        listing_add(voice->arena, listing, row);
    }
    chapter_say(voice, chapter, BLOCK_HEADING,
                PHRASE(voice->wording, "results.pair", {"before", pair->before.name},
                       {"after", pair->after.name}));
    chapter_say(voice, chapter, BLOCK_ASIDE, pair->before.file);
    chapter_list(voice, chapter, listing);
}

static void add_time(const TextContext *voice, Listing *listing, const Timetable *table,
                     const TimeRow *row, size_t column)
{
    const TimeCell *cell = &row->cells[column];
    const Summary time = cell->time;
    const Quantity *quantity = &table->quantity;
    const Status status = time_cell_status(cell);
    const Measure ratio = cell->pooled.ratio;
    const bool has_range = time.median.present && time.low < time.high;
    const ListingField fields[] = {
        {.text = column == 0 ? row->label : NULL},
        {.text = table->columns.count > 1 ? table->columns.items[column].label : NULL},
        status == STATUS_MEASURED ? (ListingField){0} : status_field(voice, status),
        {.text = time.median.present ? say_quantity(voice, quantity, time.median.value) : "–"},
        {.text = has_range ? PHRASE(voice->wording, "range",
                                    {"low", say_quantity(voice, quantity, time.low)},
                                    {"high", say_quantity(voice, quantity, time.high)})
                           : NULL},
        {.text = cell->runs > 0 ? number_count(voice->arena, cell->runs) : NULL},
        {.text = ratio.present ? number_ratio(voice->arena, ratio.value) : NULL},
        {.text = cell->pooled.message ? cell->pooled.message : say_metric(voice, cell)},
    };
    listing_add(voice->arena, listing, fields);
}

static void add_timings(const TextContext *voice, Chapter *chapter, const Figure *figure)
{
    static const Head heads[] = {
        {"workload", FIELD_NAME}, {"series", FIELD_ASIDE}, {"status", FIELD_STATUS},
        {"median", FIELD_FIGURE}, {"range", FIELD_FIGURE}, {"runs", FIELD_FIGURE},
        {"ratio", FIELD_FIGURE},  {"note", FIELD_TEXT},
    };
    const Timings timings = dataset_timings(voice->arena, &figure->plan.dataset);
    const Timetable *table = timetable_build(voice->arena, &timings, &(Selection){0});
    Listing *listing = LISTING_NEW(voice, heads);
    LIST_EACH (row, table->rows) {
        for (size_t column = 0; column < table->columns.count; column++) {
            add_time(voice, listing, table, row, column);
        }
    }
    chapter_say(voice, chapter, BLOCK_HEADING, figure->title);
    chapter_list(voice, chapter, listing);
}

Chapter report_results(const TextContext *voice, const Findings *findings)
{
    Chapter chapter = chapter_new(voice, "results");
    LIST_EACH (figure, *findings->figures) {
        const ChartPlan *plan = &figure->plan;
        const Part part = plan->chart->part;
        if (part == PART_RANKING) {
            add_ranking(voice, &chapter, figure);
        } else if (plan->chart->draw == draw_matrix) {
            add_grid(voice, &chapter, &plan->dataset);
        } else if (part == PART_COMPARABLE) {
            LIST_EACH (report, plan->dataset.reports) {
                add_pair(voice, &chapter, (*report)->pair);
            }
        } else if (part == PART_TIMING && !report_has(plan->dataset.reports.items[0], PART_RUNS)) {
            add_timings(voice, &chapter, figure);
        }
    }
    return chapter;
}
