#include "output/comparison_json.h"

#include "output/json_text.h"

static const char *const kind_ids[] = {
    [DUEL_OF_SCORES] = "statuses", [DUEL_OF_TIMES] = "timings", [DUEL_OF_NUMBERS] = "numbers"};

static const char *finding_json(Arena *arena, const Finding *finding)
{
    return arena_printf(arena, "{\"status\": \"%s\", \"value\": %s, \"runs\": %zu}",
                        status_id(finding->status), json_text_number(arena, finding->value),
                        finding->runs);
}

static const char *rows_json(Arena *arena, const Duel *duel)
{
    Strings rows = {0};
    LIST_EACH (delta, duel->deltas) {
        Arena *scratch = arena_new();
        const JsonMember members[] = {
            {"id", json_text_string(scratch, delta->id)},
            {"category", json_text_string(scratch, delta->category)},
            {"change", json_text_string(scratch, change_id(delta->change))},
            {"old", finding_json(scratch, &delta->findings[SIDE_OLD])},
            {"new", finding_json(scratch, &delta->findings[SIDE_NEW])},
            {"ratio", json_text_number(scratch, delta->ratio)},
            {"p", json_text_number(scratch, delta->p)},
        };
        LIST_PUSH(arena, rows,
                  arena_strdup(arena, JSON_TEXT_OBJECT(scratch, JSON_ONE_LINE, members)));
        arena_drop(scratch);
    }
    return json_text_array(arena, JSON_INDENTED, &rows);
}

static const char *counts_json(Arena *arena, const size_t counts[CHANGE_COUNT])
{
    JsonMember members[CHANGE_COUNT];
    for (Change change = CHANGE_REGRESSED; change < CHANGE_COUNT; change++) {
        members[change] = (JsonMember){change_id(change), json_text_count(arena, counts[change])};
    }
    return JSON_TEXT_OBJECT(arena, JSON_ONE_LINE, members);
}

static const char *side_json(const TextContext *voice, const Duel *duel, Side side)
{
    Arena *arena = voice->arena;
    const Tally *tally = &duel->tallies[side];
    const bool has_passes = duel->kind == DUEL_OF_SCORES && tally->attempted > 0;
    const JsonMember members[] = {
        {"name", json_text_string(arena, say_side(voice, duel, side))},
        {"passed", has_passes ? json_text_count(arena, tally->counts[STATUS_PASS]) : "null"},
        {"attempted", json_text_count(arena, tally->attempted)},
    };
    return JSON_TEXT_OBJECT(arena, JSON_ONE_LINE, members);
}

static const char *duel_json(const TextContext *voice, const Duel *duel)
{
    Arena *arena = voice->arena;
    const Measure threshold =
        duel->kind == DUEL_OF_SCORES ? unmeasured() : measured(duel->yardstick.threshold);
    const JsonMember members[] = {
        {"kind", json_text_string(arena, kind_ids[duel->kind])},
        {"subject", json_text_string(arena, duel->subject)},
        {"old", side_json(voice, duel, SIDE_OLD)},
        {"new", side_json(voice, duel, SIDE_NEW)},
        {"unit", json_text_string(arena, duel_unit(duel))},
        {"better", json_text_string(arena, duel->yardstick.higher_is_better ? "higher" : "lower")},
        {"threshold", json_text_number(arena, threshold)},
        {"counts", counts_json(arena, duel->counts)},
        {"rows", rows_json(arena, duel)},
    };
    return JSON_TEXT_OBJECT(arena, JSON_INDENTED, members);
}

const char *comparison_json(const TextContext *voice, const Comparison *comparison, bool ok)
{
    Arena *arena = voice->arena;
    const Caption caption = caption_comparison(voice, comparison);
    size_t counts[CHANGE_COUNT];
    for (Change change = CHANGE_REGRESSED; change < CHANGE_COUNT; change++) {
        counts[change] = comparison_count(comparison, change);
    }
    Strings duels = {0};
    LIST_EACH (duel, comparison->duels) {
        LIST_PUSH(arena, duels, duel_json(voice, duel));
    }
    const JsonMember members[] = {
        {"schema_version", json_text_string(arena, "comparison/1.0")},
        {"ok", ok ? "true" : "false"},
        {"counts", counts_json(arena, counts)},
        {"notices", json_text_strings(arena, &caption.notices)},
        {"notes", json_text_strings(arena, &caption.notes)},
        {"comparisons", json_text_array(arena, JSON_INDENTED, &duels)},
    };
    return JSON_TEXT_OBJECT(arena, JSON_INDENTED, members);
}
