/* A comparison as a table: a row for each task or workload, or else for each release. */
#include "output/table_compare.h"

#include "model/caption_compare.h"
#include "output/table_builder.h"

static const char *const side_keys[SIDE_COUNT] = {"old", "new"};

static void add_summary(TableBuilder *draft, const Comparison *comparison)
{
    static const ColumnPlan plans[] = {
        {"comparison", CONTENT_NAME, false},
        {"old_passed", CONTENT_NUMBER, true},
        {"new_passed", CONTENT_NUMBER, true},
    };
    const TextContext *voice = draft->voice;
    DRAFT_COLUMNS(draft, plans);
    bool is_shown[CHANGE_COUNT];
    for (Change change = CHANGE_REGRESSED; change < CHANGE_COUNT; change++) {
        is_shown[change] = change == CHANGE_REGRESSED || comparison_count(comparison, change) > 0;
        if (is_shown[change]) {
            draft_columns(draft, &(ColumnPlan){change_id(change), CONTENT_NUMBER, false}, 1);
        }
    }
    LIST_EACH (duel, comparison->duels) {
        draft_row(draft)->is_news = duel->counts[CHANGE_UNCHANGED] < duel->deltas.count;
        draft_name(draft, say_duel(voice, duel));
        for (const Tally *tally = duel->tallies; tally < duel->tallies + SIDE_COUNT; tally++) {
            const Measure passed = measured((double)tally->counts[STATUS_PASS]);
            draft_cell(draft, duel->kind == DUEL_OF_SCORES && tally->attempted > 0
                                  ? (TableCell){say_passes(voice, tally), .value = passed}
                                  : (TableCell){0});
        }
        for (Change change = CHANGE_REGRESSED; change < CHANGE_COUNT; change++) {
            if (is_shown[change]) {
                draft_count(draft, duel->counts[change]);
            }
        }
    }
}

static void add_columns(TableBuilder *draft, const Comparison *comparison)
{
    static const ColumnPlan names[] = {
        {"comparison", CONTENT_NAME, true},
        {"name", CONTENT_NAME, false},
        {"category", CONTENT_NAME, true},
    };
    static const ColumnPlan verdicts[] = {
        {"ratio", CONTENT_NUMBER, true},
        {"difference", CONTENT_NAME, true},
        {"p", CONTENT_NUMBER, true},
        {"change", CONTENT_NAME, false},
    };
    DRAFT_COLUMNS(draft, names);
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        const char *name =
            comparison->duels.count == 1 ? comparison->duels.items->names[side] : NULL;
        draft_column(draft, side_keys[side],
                     name ? name : wording_term(draft->voice->wording, "column", side_keys[side]),
                     CONTENT_RESULT);
    }
    DRAFT_COLUMNS(draft, verdicts);
}

static void add_delta(TableBuilder *draft, const char *heading, const Duel *duel,
                      const Delta *delta)
{
    const TextContext *voice = draft->voice;
    draft_row(draft)->is_news = delta->change != CHANGE_UNCHANGED;
    draft_name(draft, heading);
    draft_cell(draft, (TableCell){delta->label, .id = delta->id});
    draft_name(draft, delta->category);
    for (const Finding *each = delta->findings; each < delta->findings + SIDE_COUNT; each++) {
        draft_cell(draft, (TableCell){say_finding(voice, duel, each), .status = each->status,
                                      .value = each->value});
    }
    draft_ratio(draft, delta->ratio);
    draft_name(draft, say_difference(voice, duel, delta));
    draft_cell(draft, (TableCell){say_p(voice, delta), .value = delta->p});
    draft_cell(draft, (TableCell){say_change(voice, delta), change_id(delta->change),
                                  .is_alarming = delta->change <= CHANGE_LOST});
}

/* Timings are few, and their ratios are worth seeing even within the threshold. */
static Only choose_rows(const Duel *duel, Only asked, bool is_short)
{
    return is_short && asked == ONLY_ALL && duel->kind != DUEL_OF_TIMES ? ONLY_DIFFERENCES : asked;
}

static void add_details(TableBuilder *draft, const Comparison *comparison, bool is_short)
{
    const TextContext *voice = draft->voice;
    const Selection *selection = &comparison->selection;
    Caption *caption = &draft->table->caption;
    Excerpt *excerpts = ARENA_ARRAY(draft->arena, Excerpt, comparison->duels.count);
    Strings notes = {0};
    add_columns(draft, comparison);
    for (size_t i = 0; i < comparison->duels.count; i++) {
        const Duel *duel = &comparison->duels.items[i];
        const char *heading = comparison->duels.count > 1 ? say_duel(voice, duel) : NULL;
        excerpts[i] = duel_excerpt(draft->arena, duel, choose_rows(duel, selection->only, is_short),
                                   selection->top);
        LIST_EACH (delta, excerpts[i].deltas) {
            add_delta(draft, heading, duel, *delta);
        }
        LIST_PUSH(draft->arena, notes,
                  arena_printf(draft->arena, "%s%s%s.", heading ? heading : "", heading ? ": " : "",
                               say_duel_result(voice, duel)));
    }
    LIST_EACH (note, caption->notes) {
        LIST_PUSH(draft->arena, notes, *note);
    }
    caption->notes = notes;
    caption_add_excerpts(voice, caption, comparison, excerpts);
}

/* NULL unless every row has it. */
static const char *common_unit(const Comparison *comparison)
{
    const char *unit = duel_unit(comparison->duels.items);
    LIST_EACH (duel, comparison->duels) {
        unit = text_equal(unit, duel_unit(duel)) ? unit : NULL;
    }
    return unit;
}

static void fill(TableBuilder *draft, const Comparison *comparison, bool is_short)
{
    const Selection *selection = &comparison->selection;
    const bool is_history =
        comparison->is_of_releases && comparison->duels.count > 1 && selection->only == ONLY_ALL;
    draft->table->caption = caption_comparison(draft->voice, comparison);
    if (selection->group || (is_history && !is_short)) {
        add_summary(draft, comparison);
    } else {
        draft->table->unit = common_unit(comparison);
        add_details(draft, comparison, is_short);
    }
}

bool fill_compare(TableBuilder *draft, const Dataset *dataset)
{
    const Comparison *comparison =
        comparison_build(draft->arena, dataset, &draft->options->selection, draft->diagnostics);
    if (comparison) {
        fill(draft, comparison, false);
    }
    return comparison != NULL;
}

const Table *table_of_changes(const TextContext *voice, const Comparison *comparison)
{
    const TableOptions options = {0};
    TableBuilder draft = draft_new("compare", voice, &options, NULL);
    fill(&draft, comparison, true);
    return draft_finish(&draft);
}
