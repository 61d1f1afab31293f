#include "base/number.h"
#include "base/timestamp.h"
#include "model/caption.h"

#include <math.h>

enum {
    MOST_NAMED = 12,
    MOST_PLACES = 4,
};

/* Beyond these, a fixed number of decimals says too little or too much. */
static const double least_plain = 1e-3;
static const double most_plain = 1e4;

int ranking_places(const Ranking *ranking)
{
    int places = 0;
    double largest = 0;
    LIST_EACH (entry, ranking->entries) {
        if (entry->value.present) {
            places = MAX(places, number_places(entry->value.value));
            largest = fmax(largest, fabs(entry->value.value));
        }
    }
    /* Shares such as 0.864 need a third decimal to stay apart. */
    const bool are_fractions = !ranking->maximum.present && largest > 0 && largest < 1;
    return are_fractions ? MIN(2 - (int)floor(log10(largest)), MOST_PLACES) : places;
}

const char *say_ranked(const TextContext *voice, const Ranking *ranking, int places, double value)
{
    const double size = fabs(value);
    const bool is_plain =
        ranking->maximum.present || size == 0 || (size >= least_plain && size < most_plain);
    return arena_printf(voice->arena, "%s%s",
                        is_plain ? number_score(voice->arena, value, places)
                                 : number_amount(voice->arena, value),
                        ranking->unit ? ranking->unit : "");
}

static const char *say_result(const TextContext *voice, const Ranking *ranking)
{
    const int places = ranking_places(ranking);
    Strings parts = {0};
    LIST_EACH (entry, ranking->entries) {
        const char *value = entry->value.present
                                ? say_ranked(voice, ranking, places, entry->value.value)
                                : say_status(voice, STATUS_NOT_RUN);
        LIST_PUSH(voice->arena, parts,
                  arena_printf(voice->arena, "%s %s", say_name(voice, entry->name), value));
    }
    return arena_printf(voice->arena, "%s.", say_list(voice, &parts, MOST_NAMED, ", "));
}

static void add_review_basis(const TextContext *voice, Caption *caption, const Ranking *ranking)
{
    const Wording *wording = voice->wording;
    LIST_PUSH(voice->arena, caption->subtitle,
              PHRASE(wording, "leaderboard.rubric",
                     {"points", number_amount(voice->arena, ranking->maximum.value)}));
    if (ranking->date) {
        LIST_PUSH(voice->arena, caption->subtitle,
                  PHRASE(wording, "leaderboard.reviewed", {"date", ranking->date}));
    }
    if (ranking->others_date) {
        LIST_PUSH(voice->arena, caption->subtitle,
                  PHRASE(wording, "leaderboard.others_reviewed", {"date", ranking->others_date}));
    }
    LIST_PUSH(voice->arena, caption->notes,
              PHRASE(wording, wording_variant(wording, "boundary", ranking->boundary),
                     {"boundary", ranking->boundary}));
}

static void add_plain_basis(const TextContext *voice, Caption *caption, const Ranking *ranking,
                            size_t count)
{
    const Wording *wording = voice->wording;
    LIST_PUSH(voice->arena, caption->subtitle, wording_count(wording, "subjects", count));
    LIST_PUSH(voice->arena, caption->subtitle,
              PHRASE(wording, ranking->lower_is_better ? "better.lower" : "better.higher"));
}

Caption caption_ranking(const TextContext *voice, const Ranking *ranking)
{
    const char *title = text_is_empty(ranking->title) ? ranking->quantity : ranking->title;
    Caption caption = {
        .title = title ? title : PHRASE(voice->wording, "leaderboard.title"),
        .result = say_result(voice, ranking),
        .date = timestamp_later(ranking->date, ranking->others_date),
    };
    const size_t admitted = ranking->entries.count + ranking->left_out;
    const char *noun = ranking->boundary ? "projects" : "subjects";
    if (ranking->boundary) {
        add_review_basis(voice, &caption, ranking);
    } else {
        add_plain_basis(voice, &caption, ranking, admitted + ranking->filtered_out);
    }
    caption_add_hidden(voice, &caption, noun, admitted, ranking->filtered_out);
    caption_add_left_out(voice, &caption, noun, ranking->entries.count, ranking->left_out);
    return caption;
}
