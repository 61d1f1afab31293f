/* The leaderboard as a table. */
#include "base/number.h"
#include "output/table_builder.h"

static void add_columns(TableBuilder *draft, const Ranking *ranking)
{
    const ColumnPlan plans[] = {
        {"rank", CONTENT_NUMBER, false},
        {"name", CONTENT_NAME, false},
        {ranking->quantity ? "value" : "score", CONTENT_RESULT, false},
        {"interval", CONTENT_RANGE, true},
        {"evidence", CONTENT_NAME, true},
        {"version", CONTENT_NAME, true},
    };
    DRAFT_COLUMNS(draft, plans);
    for (size_t i = 0; draft->options->breakdown && i < ranking->categories.count; i++) {
        const char *name = ranking->categories.items[i].name;
        draft_column(draft, name, name, CONTENT_NUMBER)->is_optional = true;
    }
}

static TableCell interval_of(const TextContext *voice, const Ranking *ranking, int places,
                             const Entry *entry)
{
    if (!entry->low.present) {
        return (TableCell){0};
    }
    return (TableCell){PHRASE(voice->wording, "range",
                              {"low", say_ranked(voice, ranking, places, entry->low.value)},
                              {"high", say_ranked(voice, ranking, places, entry->high.value)}),
                       .value = entry->low, .high = entry->high};
}

static void add_entry(TableBuilder *draft, const Ranking *ranking, int places, const Entry *entry)
{
    const TextContext *voice = draft->voice;
    draft_row(draft);
    if (entry->value.present) {
        draft_count(draft, entry->rank);
        draft_name(draft, entry->name);
        draft_cell(draft, (TableCell){say_ranked(voice, ranking, places, entry->value.value),
                                      .status = STATUS_MEASURED, .value = entry->value});
    } else {
        draft_name(draft, NULL);
        draft_name(draft, entry->name);
        draft_name(draft, say_status(voice, STATUS_NOT_RUN));
    }
    draft_cell(draft, interval_of(voice, ranking, places, entry));
    draft_name(draft, entry->grade);
    draft_name(draft, entry->version);
    for (size_t i = 0; draft->options->breakdown && i < ranking->categories.count; i++) {
        const Measure part = entry->parts ? entry->parts[i] : unmeasured();
        draft_score(draft, part, number_places(part.value));
    }
}

bool fill_leaderboard(TableBuilder *draft, const Dataset *dataset)
{
    const size_t rankings = dataset_count(dataset, PART_RANKING);
    if (rankings > 1) {
        diagnostics_report(draft->diagnostics, NULL, RULE_USAGE,
                           "a leaderboard lists one ranking, but the inputs hold %zu; name one",
                           rankings);
        return false;
    }
    const Ranking *ranking =
        ranking_arrange(draft->arena, dataset_ranking(dataset), &draft->options->selection);
    draft->table->caption = caption_ranking(draft->voice, ranking);
    draft->table->unit = ranking->unit;
    add_columns(draft, ranking);
    const int places = ranking_places(ranking);
    LIST_EACH (entry, ranking->entries) {
        add_entry(draft, ranking, places, entry);
    }
    return true;
}
