/* The scores and the matrix as tables. */
#include "base/number.h"
#include "output/table_builder.h"

static TableCell score_cell(const TextContext *voice, const Tally *tally, int places)
{
    const Measure score = tally_score(tally);
    if (score.present) {
        return (TableCell){say_score(voice, score, places), .status = STATUS_MEASURED,
                           .value = score};
    }
    const Status idle = tally->attempted > 0 ? STATUS_NOT_RUN : tally_status(tally);
    return (TableCell){say_status(voice, idle), .status = idle};
}

static const char *shared_heading(const TableBuilder *draft, const Grid *grid)
{
    return wording_count(draft->voice->wording, "column.shared", grid->shared_count);
}

static Measure shared_score(const Grid *grid, const Subject *subject)
{
    return grid_has_shared_score(grid) ? subject->standing : unmeasured();
}

static void add_score_columns(TableBuilder *draft, const Grid *grid)
{
    draft_column(draft, "score", PHRASE(draft->voice->wording, "column.score"), CONTENT_RESULT);
    draft_column(draft, "shared_score", shared_heading(draft, grid), CONTENT_NUMBER)->is_optional =
        true;
}

static void add_scores(TableBuilder *draft, const Grid *grid, const Subject *subject, int places)
{
    draft_cell(draft, score_cell(draft->voice, &subject->tally, places));
    draft_score(draft, shared_score(grid, subject), places);
}

static void add_standing(TableBuilder *draft, const Subject *subject)
{
    const Tally *tally = &subject->tally;
    const Measure coverage = tally_coverage(tally);
    draft_count(draft, tally->counts[STATUS_PASS]);
    draft_count(draft, tally->attempted);
    draft_score(draft, coverage, number_places(coverage.value));
    draft_name(draft, subject->run->edition);
    draft_name(draft, verdict_id(subject->run->verdict));
}

bool fill_live(TableBuilder *draft, const Dataset *dataset)
{
    static const ColumnPlan name[] = {{"subject", CONTENT_NAME, false}};
    static const ColumnPlan standing[] = {
        {"passed", CONTENT_NUMBER, false},  {"attempted", CONTENT_NUMBER, false},
        {"coverage", CONTENT_NUMBER, true}, {"task_set", CONTENT_NAME, true},
        {"verdict", CONTENT_NAME, true},
    };
    const Grid *grid = grid_build(draft->arena, dataset, &draft->options->selection);
    if (grid->is_numeric) {
        diagnostics_report(draft->diagnostics, NULL, RULE_NO_INPUT,
                           "plain numbers add up to no score; rank a column with --kind "
                           "leaderboard, or list them all with --kind matrix");
        return false;
    }
    const Sections sections = draft->options->breakdown
                                  ? grid_sections(draft->arena, grid, &(Selection){0})
                                  : (Sections){0};
    draft->table->caption = caption_scores(draft->voice, grid, draft->options->selection.order);
    DRAFT_COLUMNS(draft, name);
    add_score_columns(draft, grid);
    DRAFT_COLUMNS(draft, standing);
    LIST_EACH (section, sections) {
        const char *category = section->category ? section->category : "–";
        draft_column(draft, category, category, CONTENT_RESULT);
    }

    const int places = grid_places(grid);
    for (size_t i = 0; i < grid->subjects.count; i++) {
        const Subject *subject = &grid->subjects.items[i];
        draft_row(draft)->is_news = status_is_failure(tally_status(&subject->tally));
        draft_name(draft, subject->label);
        add_scores(draft, grid, subject, places);
        add_standing(draft, subject);
        LIST_EACH (section, sections) {
            draft_cell(draft, score_cell(draft->voice, &section->tallies[i], places));
        }
    }
    return true;
}

static TableCell matrix_cell(const TextContext *voice, const Cell *cell)
{
    if (cell->span == 0) {
        return (TableCell){say_status(voice, STATUS_NOT_APPLICABLE),
                           .status = STATUS_NOT_APPLICABLE};
    }
    const Result *result = cell->result;
    const bool is_group = cell->members && cell->members->attempted > 0;
    const char *text = is_group && result->status != STATUS_MEASURED
                           ? say_passes(voice, cell->members)
                           : say_outcome(voice, result->status, result->value);
    return (TableCell){text, .status = result->status, .value = result->value};
}

static void add_matrix_columns(TableBuilder *draft, const Sheet *sheet)
{
    const char *task = sheet->selection.group ? "group" : sheet->aspects ? "item" : "task";
    const ColumnPlan names[] = {
        {sheet->transposed ? "subject" : task, CONTENT_NAME, false},
        {"category", CONTENT_NAME, true},
    };
    DRAFT_COLUMNS(draft, names);
    LIST_EACH (lane, *sheet_columns(sheet)) {
        draft_column(draft, lane->id, lane->subject ? lane->id : lane->label, CONTENT_RESULT)
            ->alignment = sheet->grid->is_numeric ? TABLE_RIGHT : TABLE_CENTRE;
    }
}

static void add_lane(TableBuilder *draft, const Sheet *sheet, size_t row)
{
    const Lane *lane = &sheet_rows(sheet)->items[row];
    TableRow *added = draft_row(draft);
    draft_cell(draft, (TableCell){lane->subject ? lane->id : lane->label, .id = lane->id});
    draft_name(draft, lane->subject ? NULL : lane->heading);
    for (size_t column = 0; column < sheet_columns(sheet)->count; column++) {
        const Cell *cell = sheet_cell(sheet, row, column);
        draft_cell(draft, matrix_cell(draft->voice, cell));
        added->is_news |=
            !sheet->aspects && cell->result->status != sheet_cell(sheet, row, 0)->result->status;
    }
}

static void open_total(TableBuilder *draft, const char *heading)
{
    *draft_row(draft) = (TableRow){.is_news = true, .is_total = true};
    draft_name(draft, heading);
    draft_name(draft, NULL);
}

static void add_totals(TableBuilder *draft, const Grid *grid, int places)
{
    open_total(draft, PHRASE(draft->voice->wording, "column.score"));
    LIST_EACH (subject, grid->subjects) {
        draft_cell(draft, score_cell(draft->voice, &subject->tally, places));
    }
    if (grid_has_shared_score(grid)) {
        open_total(draft, shared_heading(draft, grid));
        LIST_EACH (subject, grid->subjects) {
            draft_cell(draft, score_cell(draft->voice, &subject->shared, places));
        }
    }
}

bool fill_matrix(TableBuilder *draft, const Dataset *dataset)
{
    const Grid *grid = grid_build(draft->arena, dataset, &draft->options->selection);
    const Sheet *sheet = sheet_build(draft->arena, grid, &draft->options->selection);
    const bool has_scores = !grid->is_numeric && !sheet->aspects;
    const int places = grid_places(grid);
    draft->table->caption = caption_sheet(draft->voice, sheet);
    add_matrix_columns(draft, sheet);
    if (has_scores && sheet->transposed) {
        add_score_columns(draft, grid);
    }
    for (size_t row = 0; row < sheet_rows(sheet)->count; row++) {
        add_lane(draft, sheet, row);
        if (has_scores && sheet->transposed) {
            add_scores(draft, grid, &grid->subjects.items[row], places);
        }
    }
    if (has_scores && !sheet->transposed) {
        add_totals(draft, grid, places);
    }
    return true;
}
