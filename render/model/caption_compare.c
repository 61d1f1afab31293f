#include "model/caption_compare.h"

#include "base/number.h"
#include "base/timestamp.h"
#include "stats/mann_whitney.h"

#include <math.h>

enum {
    MOST_NAMED = 12
};

static const double least_p_shown = 0.001;

const char *say_side(const TextContext *voice, const Duel *duel, Side side)
{
    return duel->names[side] ? duel->names[side]
                             : PHRASE(voice->wording, side == SIDE_OLD ? "side.old" : "side.new");
}

static const char *say_step(const TextContext *voice, const char *before, const char *after)
{
    return PHRASE(voice->wording, "compare.step", {"old", before}, {"new", after});
}

const char *say_duel(const TextContext *voice, const Duel *duel)
{
    const char *step = say_step(voice, say_name(voice, say_side(voice, duel, SIDE_OLD)),
                                say_name(voice, say_side(voice, duel, SIDE_NEW)));
    return duel->subject
               ? arena_printf(voice->arena, "%s: %s", say_name(voice, duel->subject), step)
               : step;
}

const char *say_changes(const TextContext *voice, const Duel *duel)
{
    Strings parts = {0};
    for (Change change = CHANGE_REGRESSED; change < CHANGE_COUNT; change++) {
        if (duel->counts[change] > 0) {
            const char *key = arena_printf(voice->arena, "changes.%s", change_id(change));
            LIST_PUSH(voice->arena, parts,
                      wording_count(voice->wording, key, duel->counts[change]));
        }
    }
    if (duel->counts[CHANGE_REGRESSED] == 0) {
        LIST_PUSH(voice->arena, parts, wording_count(voice->wording, "changes.regressed", 0));
    }
    return strings_join(voice->arena, &parts, ", ");
}

const char *say_duel_result(const TextContext *voice, const Duel *duel)
{
    if (duel->kind != DUEL_OF_SCORES) {
        return say_changes(voice, duel);
    }
    const char *passes = say_step(voice, say_passes(voice, &duel->tallies[SIDE_OLD]),
                                  say_passes(voice, &duel->tallies[SIDE_NEW]));
    return arena_printf(voice->arena, "%s; %s",
                        PHRASE(voice->wording, "live.passes", {"passes", passes}),
                        say_changes(voice, duel));
}

const char *say_finding(const TextContext *voice, const Duel *duel, const Finding *finding)
{
    return duel->kind == DUEL_OF_TIMES
               ? say_timed(voice, &duel->quantity, finding->status, finding->value)
               : say_outcome(voice, finding->status, finding->value);
}

const char *say_change(const TextContext *voice, const Delta *delta)
{
    return wording_term(voice->wording, "change",
                        delta->is_noise ? "noise" : change_id(delta->change));
}

static const char *say_percent(const TextContext *voice, double share)
{
    const double percent = fabs(share) * 100;
    const double tenths = round(number_tidy(percent * 10));
    if (percent >= 100) {
        return number_amount(voice->arena, percent);
    }
    const bool is_whole = fmod(tenths, 10) == 0 && tenths > 0 && tenths < 1000;
    return number_score(voice->arena, percent, is_whole ? 0 : 1);
}

const char *say_difference(const TextContext *voice, const Duel *duel, const Delta *delta)
{
    static const char *const keys[2][2] = {{"compare.lower", "compare.higher"},
                                           {"compare.faster", "compare.slower"}};
    if (!delta->ratio.present || delta->ratio.value == 1) {
        return NULL;
    }
    const bool is_time = duel->kind == DUEL_OF_TIMES && !duel->quantity.unit;
    return PHRASE(voice->wording, keys[is_time][delta->ratio.value > 1],
                  {"percent", say_percent(voice, delta->ratio.value - 1)});
}

const char *say_p(const TextContext *voice, const Delta *delta)
{
    if (!delta->p.present) {
        return NULL;
    }
    return arena_printf(voice->arena, "%s%.3f", delta->p.value < least_p_shown ? "<" : "",
                        fmax(delta->p.value, least_p_shown));
}

const char *say_delta(const TextContext *voice, const Duel *duel, const Delta *delta)
{
    const char *p = say_p(voice, delta);
    const char *parts[] = {
        say_step(voice, say_finding(voice, duel, &delta->findings[SIDE_OLD]),
                 say_finding(voice, duel, &delta->findings[SIDE_NEW])),
        say_difference(voice, duel, delta),
        p ? PHRASE(voice->wording, "compare.p", {"p", p}) : NULL,
    };
    return strings_join(voice->arena, &(Strings){parts, .count = G_N_ELEMENTS(parts)}, ", ");
}

/* The key of the counted phrase for a duel's rows. */
static const char *noun_of(const TextContext *voice, const Duel *duel)
{
    static const char *const nouns[] = {
        [DUEL_OF_SCORES] = "tasks", [DUEL_OF_TIMES] = "workloads", [DUEL_OF_NUMBERS] = "values"};
    return wording_variant(voice->wording, nouns[duel->kind], duel->genre);
}

static const char *common_noun(const TextContext *voice, const Comparison *comparison)
{
    const char *noun = noun_of(voice, comparison->duels.items);
    LIST_EACH (duel, comparison->duels) {
        noun = text_equal(noun, noun_of(voice, duel)) ? noun : "rows";
    }
    return noun;
}

static void add_yardstick(const TextContext *voice, Caption *caption, const Duel *duel)
{
    const Wording *wording = voice->wording;
    size_t tested = 0;
    size_t ratios = 0;
    LIST_EACH (delta, duel->deltas) {
        tested += delta->p.present;
        ratios += delta->ratio.present;
    }
    const char *key = duel->yardstick.threshold == 0 && tested == 0 ? "rule.any"
                      : duel->kind == DUEL_OF_NUMBERS               ? "rule.threshold"
                      : duel->is_paired                             ? "rule.paired"
                      : tested == 0                                 ? "rule.untested"
                      : tested < ratios                             ? "rule.partly_tested"
                                                                    : "rule.tested";
    LIST_PUSH(voice->arena, caption->notes,
              PHRASE(wording, key,
                     {"percent", number_short_score(voice->arena, duel->yardstick.threshold * 100)},
                     {"level", text_from_number(voice->arena, SIGNIFICANCE_LEVEL)}));
}

static void add_basis(const TextContext *voice, Caption *caption, const Duel *duel)
{
    caption->date = timestamp_later(caption->date, duel->time);
    if (duel->kind != DUEL_OF_SCORES) {
        const char *quantity =
            duel->quantity.name ? duel->quantity.name : PHRASE(voice->wording, "perf.wall_time");
        LIST_PUSH(voice->arena, caption->subtitle,
                  duel->kind == DUEL_OF_TIMES ? say_name(voice, quantity) : "");
        LIST_PUSH(voice->arena, caption->subtitle,
                  PHRASE(voice->wording,
                         duel->yardstick.higher_is_better ? "better.higher" : "better.lower"));
        add_yardstick(voice, caption, duel);
    }
    if (duel->kind == DUEL_OF_SCORES &&
        duel->counts[CHANGE_LOST] + duel->counts[CHANGE_NEWLY_MEASURED] > 0) {
        LIST_PUSH(voice->arena, caption->notices, PHRASE(voice->wording, "notice.unlike_sides"));
    }
    LIST_EACH (alias, duel->aliases) {
        const Duel copy = {.names = {duel->names[SIDE_OLD], *alias}};
        LIST_PUSH(voice->arena, caption->notes,
                  PHRASE(voice->wording, "note.alias", {"name", say_duel(voice, duel)},
                         {"alias", say_duel(voice, &copy)}));
    }
    const char *caveat = wording_variant(voice->wording, "caveat", duel->genre);
    if (wording_has(voice->wording, caveat)) {
        LIST_PUSH(voice->arena, caption->notes, PHRASE(voice->wording, caveat));
    }
    const bool is_timed = duel->kind == DUEL_OF_TIMES;
    caption_add_environments(voice, caption, &duel->environments,
                             is_timed ? &caption->notices : &caption->notes);
    if (is_timed && duel->environments.differing.count > 0) {
        LIST_PUSH(voice->arena, caption->notices,
                  PHRASE(voice->wording, "notice.unlike_environments"));
    }
}

static Strings distinct(Arena *arena, const Strings *texts)
{
    Names names = names_new(arena);
    LIST_EACH (text, *texts) {
        names_add(&names, *text);
    }
    return names.list;
}

Caption caption_comparison(const TextContext *voice, const Comparison *comparison)
{
    Arena *arena = voice->arena;
    const Duel *first = comparison->duels.items;
    Caption caption = {.title = PHRASE(voice->wording, "compare.title")};
    if (comparison->duels.count == 1) {
        LIST_PUSH(arena, caption.subtitle, say_duel(voice, first));
        LIST_PUSH(arena, caption.subtitle,
                  wording_count(voice->wording, noun_of(voice, first), first->deltas.count));
    } else {
        LIST_PUSH(arena, caption.subtitle,
                  wording_count(voice->wording,
                                comparison->is_of_releases ? "releases" : "comparisons",
                                comparison->duels.count));
    }
    Strings results = {0};
    size_t kept = 0;
    size_t hidden = 0;
    LIST_EACH (duel, comparison->duels) {
        add_basis(voice, &caption, duel);
        LIST_PUSH(
            arena, results,
            arena_printf(arena, "%s: %s", say_duel(voice, duel), say_duel_result(voice, duel)));
        kept += duel->deltas.count;
        hidden += duel->hidden;
    }
    caption.result = arena_printf(arena, "%s.", say_list(voice, &results, MOST_NAMED, ". "));
    if (caption.date) {
        LIST_PUSH(arena, caption.subtitle,
                  PHRASE(voice->wording, "run.day",
                         {"first", run_date(arena, &(Run){.time = caption.date})}));
    }
    caption_add_filter(voice, &caption, &comparison->selection);
    caption_add_hidden(voice, &caption, common_noun(voice, comparison), kept, hidden);
    caption.subtitle = distinct(arena, &caption.subtitle);
    caption.notices = distinct(arena, &caption.notices);
    caption.notes = distinct(arena, &caption.notes);
    return caption;
}

void caption_add_excerpts(const TextContext *voice, Caption *caption, const Comparison *comparison,
                          const Excerpt *excerpts)
{
    size_t hidden = 0;
    size_t left_out = 0;
    for (size_t i = 0; i < comparison->duels.count; i++) {
        hidden += excerpts[i].hidden;
        left_out += excerpts[i].left_out;
    }
    const char *noun = common_noun(voice, comparison);
    if (hidden > 0) {
        const bool is_failures = comparison->selection.only == ONLY_FAILURES;
        LIST_PUSH(voice->arena, caption->notes,
                  PHRASE(voice->wording, is_failures ? "note.no_failure" : "note.unchanged",
                         {"rows", wording_count(voice->wording, noun, hidden)}));
    }
    if (left_out > 0) {
        LIST_PUSH(voice->arena, caption->notes,
                  PHRASE(voice->wording, "note.gravest",
                         {"rows", wording_count(voice->wording, noun, left_out)}));
    }
}
