#include "base/number.h"
#include "base/timestamp.h"
#include "model/caption.h"

enum {
    MOST_NAMED = 12,
    MOST_REASONS = 12,
    LONGEST_REASON = 240,
};

static const char *in_genre(const TextContext *voice, const Grid *grid, const char *key)
{
    return wording_variant(voice->wording, key, grid->genre);
}

static const char *say_number_of(const TextContext *voice, const Grid *grid, const char *noun,
                                 size_t count)
{
    return wording_count(voice->wording, in_genre(voice, grid, noun), count);
}

static int places_of(Measure score)
{
    return score.present ? number_places(score.value) : 0;
}

int grid_places(const Grid *grid)
{
    int places = 0;
    LIST_EACH (subject, grid->subjects) {
        places =
            MAX(places, MAX(places_of(tally_score(&subject->tally)), places_of(subject->standing)));
    }
    return places;
}

const char *say_standing(const TextContext *voice, const Subject *subject)
{
    const Tally *tally = &subject->tally;
    const Run *run = subject->run;
    Strings parts = {0};
    if (tally->attempted == 0) {
        LIST_PUSH(voice->arena, parts,
                  wording_count(voice->wording, "live.none_attempted", run->results.count));
    } else {
        LIST_PUSH(voice->arena, parts,
                  PHRASE(voice->wording, "live.passes", {"passes", say_passes(voice, tally)}));
    }
    /* Coverage is news only in a format that can call a task unsupported. */
    const Measure coverage = tally_coverage(tally);
    if (coverage.present && (run->edition || tally->counts[STATUS_UNSUPPORTED] > 0)) {
        LIST_PUSH(voice->arena, parts,
                  PHRASE(voice->wording, "live.coverage",
                         {"percent", number_short_score(voice->arena, coverage.value)}));
    } else if (coverage.present && tally->attempted < tally->rows) {
        LIST_PUSH(voice->arena, parts,
                  wording_count(voice->wording, "live.unscored", tally->rows - tally->attempted));
    }
    LIST_PUSH(voice->arena, parts, run->edition);
    LIST_PUSH(voice->arena, parts, verdict_id(run->verdict));
    return strings_join(voice->arena, &parts, CAPTION_SEPARATOR);
}

static const char *say_scores(const TextContext *voice, const Grid *grid)
{
    Strings parts = {0};
    LIST_EACH (subject, grid->subjects) {
        const Measure score = tally_score(&subject->tally);
        const char *verdict = verdict_id(subject->run->verdict);
        const char *key = verdict         ? "result.verdict"
                          : score.present ? "result.score"
                                          : "result.none";
        LIST_PUSH(voice->arena, parts,
                  PHRASE(voice->wording, key, {"name", say_name(voice, subject->label)},
                         {"score", say_score(voice, score, places_of(score))},
                         {"passes", say_passes(voice, &subject->tally)}, {"verdict", verdict}));
    }
    return arena_printf(voice->arena, "%s.", say_list(voice, &parts, MOST_NAMED, ", "));
}

static void add_denominators(const TextContext *voice, Caption *caption, const Grid *grid,
                             Order order)
{
    if (grid->task_sets_differ) {
        const char *key = grid->shared_count == 0 ? "notice.none_shared"
                          : order == ORDER_SCORE  ? "notice.shared_order"
                                                  : "notice.shared";
        LIST_PUSH(voice->arena, caption->notices,
                  wording_count(voice->wording, key, grid->shared_count));
    }
    LIST_EACH (subject, grid->subjects) {
        const Measure stated = subject->run->stated_score;
        if (stated.present) {
            LIST_PUSH(voice->arena, caption->notes,
                      PHRASE(voice->wording, "note.stated_score",
                             {"name", say_name(voice, subject->label)},
                             {"score", number_short_score(voice->arena, stated.value)}));
        }
    }
    if (grid->weighted) {
        LIST_PUSH(voice->arena, caption->notes, PHRASE(voice->wording, "note.weighted"));
    }
}

static void add_basis(const TextContext *voice, Caption *caption, const Grid *grid)
{
    Strings days = {0};
    Environments environments = {0};
    LIST_EACH (subject, grid->subjects) {
        if (subject->run->time) {
            LIST_PUSH(voice->arena, days, run_date(voice->arena, subject->run));
        }
        caption->date = timestamp_later(caption->date, subject->run->time);
        LIST_PUSH(voice->arena, environments, &subject->run->environment);
    }
    if (days.count > 0) {
        strings_sort(&days);
        const char *last = days.items[days.count - 1];
        LIST_PUSH(voice->arena, caption->subtitle,
                  PHRASE(voice->wording, text_equal(days.items[0], last) ? "run.day" : "run.days",
                         {"first", days.items[0]}, {"last", last}));
    }
    const char *caveat = in_genre(voice, grid, "caveat");
    if (wording_has(voice->wording, caveat)) {
        LIST_PUSH(voice->arena, caption->notes, PHRASE(voice->wording, caveat));
    }
    caption_add_left_out(voice, caption, in_genre(voice, grid, "subjects"), grid->subjects.count,
                         grid->left_out);
    const EnvironmentDiff contrast = environment_diff(voice->arena, &environments);
    caption_add_environments(voice, caption, &contrast, &caption->notes);
}

Caption caption_scores(const TextContext *voice, const Grid *grid, Order order)
{
    Caption caption = {
        .title = PHRASE(voice->wording, in_genre(voice, grid, "live.title")),
        .result = say_scores(voice, grid),
    };
    LIST_PUSH(voice->arena, caption.subtitle,
              PHRASE(voice->wording, in_genre(voice, grid, "live.subtitle")));
    add_denominators(voice, &caption, grid, order);
    add_basis(voice, &caption, grid);
    return caption;
}

/* A verdict is owed its reasons. */
static void add_reasons(const TextContext *voice, Caption *caption, const Grid *grid)
{
    size_t count = 0;
    LIST_EACH (subject, grid->subjects) {
        LIST_EACH (result, subject->run->results) {
            if (subject->run->verdict == VERDICT_NONE || !status_is_failure(result->status) ||
                ++count > MOST_REASONS) {
                continue;
            }
            const char *message = text_is_empty(result->message)
                                      ? say_status(voice, result->status)
                                      : text_excerpt(voice->arena, result->message, LONGEST_REASON);
            LIST_PUSH(voice->arena, caption->notices,
                      PHRASE(voice->wording, grid->subjects.count > 1 ? "reason.named" : "reason",
                             {"name", say_name(voice, subject->label)},
                             {"task", say_name(voice, result->task)}, {"message", message}));
        }
    }
    if (count > MOST_REASONS) {
        LIST_PUSH(voice->arena, caption->notices,
                  wording_count(voice->wording, "list.more", count - MOST_REASONS));
    }
}

static const char *say_sheet_title(const TextContext *voice, const Grid *grid)
{
    const Subject *only = grid->subjects.count == 1 ? grid->subjects.items : NULL;
    if (only && only->run->verdict != VERDICT_NONE) {
        return PHRASE(voice->wording, "matrix.verdict",
                      {"verdict", verdict_id(only->run->verdict)});
    }
    return PHRASE(voice->wording, in_genre(voice, grid, "matrix.title"));
}

static void add_selection(const TextContext *voice, Caption *caption, const Sheet *sheet)
{
    const Selection *selection = &sheet->selection;
    if (selection->only != ONLY_ALL) {
        const char *key = selection->only == ONLY_FAILURES ? "only.failures" : "only.differences";
        LIST_PUSH(voice->arena, caption->subtitle, PHRASE(voice->wording, key));
    }
    if (selection->filter) {
        const char *pattern = say_name(voice, g_regex_get_pattern(selection->filter));
        LIST_PUSH(voice->arena, caption->subtitle,
                  PHRASE(voice->wording, "only.matching", {"pattern", pattern}));
    }
    const char *noun = selection->group ? "groups" : sheet->aspects ? "items" : "tasks";
    caption_add_hidden(voice, caption, in_genre(voice, sheet->grid, noun), sheet->tasks.count,
                       sheet->hidden);
    if (sheet->hidden > 0 && !sheet->grid->is_numeric && !sheet->aspects) {
        const char *all = say_number_of(voice, sheet->grid, "tasks", sheet->grid->tasks.count);
        LIST_PUSH(voice->arena, caption->notes,
                  PHRASE(voice->wording, "note.totals", {"all", all}));
    }
}

Caption caption_sheet(const TextContext *voice, const Sheet *sheet)
{
    const Grid *grid = sheet->grid;
    const Tally total = grid_total(grid);
    const char *counts = say_counts(voice, &total);
    const char *size =
        PHRASE(voice->wording, "matrix.size",
               {"tasks", say_number_of(voice, grid, sheet->aspects ? "items" : "tasks",
                                       sheet->aspects ? sheet->tasks.count + sheet->hidden
                                                      : grid->tasks.count)},
               {"subjects", say_number_of(voice, grid, "subjects", grid->subjects.count)});
    Caption caption = {
        .title = say_sheet_title(voice, grid),
        .result =
            arena_printf(voice->arena, "%s: %s.%s%s", size, counts, grid->is_numeric ? "" : " ",
                         grid->is_numeric ? "" : say_scores(voice, grid)),
    };
    LIST_PUSH(voice->arena, caption.subtitle, size);
    if (sheet->selection.group || sheet->hidden > 0) {
        LIST_PUSH(voice->arena, caption.subtitle, counts);
    }
    add_selection(voice, &caption, sheet);
    add_reasons(voice, &caption, grid);
    if (!sheet->aspects) {
        add_denominators(voice, &caption, grid, sheet->selection.order);
    }
    add_basis(voice, &caption, grid);
    return caption;
}
