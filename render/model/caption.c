/* The pieces that all captions share. */
#include "model/caption.h"

#include "base/number.h"

enum {
    LONGEST_NAME = 80,
    MOST_FACTS = 5,
    MOST_VALUES = 3,
};

const char *say_status(const TextContext *voice, Status status)
{
    return wording_term(voice->wording, "status", status_id(status));
}

const char *say_counts(const TextContext *voice, const Tally *tally)
{
    Strings parts = {0};
    for (int position = 0; position < STATUS_COUNT; position++) {
        const Status status = status_in_reading_order(position);
        if (tally->counts[status] > 0) {
            const char *count = number_count(voice->arena, tally->counts[status]);
            LIST_PUSH(voice->arena, parts,
                      arena_printf(voice->arena, "%s %s", count, say_status(voice, status)));
        }
    }
    return strings_join(voice->arena, &parts, ", ");
}

const char *say_passes(const TextContext *voice, const Tally *tally)
{
    if (tally->attempted == 0) {
        return "–";
    }
    return arena_printf(voice->arena, "%s/%s",
                        number_count(voice->arena, tally->counts[STATUS_PASS]),
                        number_count(voice->arena, tally->attempted));
}

const char *say_score(const TextContext *voice, Measure score, int places)
{
    return score.present ? number_score(voice->arena, score.value, places) : "–";
}

const char *say_list(const TextContext *voice, const Strings *items, size_t most,
                     const char *separator)
{
    const Strings shown = {.items = items->items, .count = MIN(items->count, most)};
    const char *list = strings_join(voice->arena, &shown, separator);
    if (shown.count == items->count) {
        return list;
    }
    return arena_printf(voice->arena, "%s%s%s", list, separator,
                        wording_count(voice->wording, "list.more", items->count - most));
}

const char *say_name(const TextContext *voice, const char *name)
{
    return text_excerpt(voice->arena, name, LONGEST_NAME);
}

static const char *say_fact(const TextContext *voice, const char *name, const char *value)
{
    return arena_printf(voice->arena, "%s %s", say_name(voice, name), value);
}

static const char *say_variation(const TextContext *voice, const Variation *variation)
{
    Strings values = {0};
    LIST_EACH (value, variation->values) {
        LIST_PUSH(voice->arena, values, say_name(voice, *value));
    }
    if (values.count == 1) {
        LIST_PUSH(voice->arena, values, PHRASE(voice->wording, "environment.unstated"));
    }
    return say_fact(voice, variation->name,
                    say_list(voice, &values, MOST_VALUES, PHRASE(voice->wording, "list.against")));
}

void caption_add_environments(const TextContext *voice, Caption *caption,
                              const EnvironmentDiff *contrast, Strings *differences)
{
    Strings differing = {0};
    LIST_EACH (variation, contrast->differing) {
        LIST_PUSH(voice->arena, differing, say_variation(voice, variation));
    }
    if (differing.count > 0) {
        LIST_PUSH(voice->arena, *differences,
                  PHRASE(voice->wording, "environment.differs",
                         {"facts", say_list(voice, &differing, MOST_FACTS, "; ")}));
    }
    Strings common = {0};
    LIST_EACH (fact, contrast->common) {
        LIST_PUSH(voice->arena, common, say_fact(voice, fact->name, say_name(voice, fact->value)));
    }
    if (common.count > 0) {
        LIST_PUSH(voice->arena, caption->notes,
                  PHRASE(voice->wording, differing.count ? "environment.common" : "environment",
                         {"facts", say_list(voice, &common, MOST_FACTS, ", ")}));
    }
}

static void add_omission(const TextContext *voice, Caption *caption, const char *key,
                         const char *noun, size_t kept, size_t omitted)
{
    if (omitted > 0) {
        LIST_PUSH(voice->arena, caption->notes,
                  PHRASE(voice->wording, key, {"kept", number_count(voice->arena, kept)},
                         {"all", wording_count(voice->wording, noun, kept + omitted)},
                         {"count", number_count(voice->arena, omitted)}));
    }
}

void caption_add_left_out(const TextContext *voice, Caption *caption, const char *noun, size_t kept,
                          size_t left_out)
{
    add_omission(voice, caption, "note.top", noun, kept, left_out);
}

void caption_add_hidden(const TextContext *voice, Caption *caption, const char *noun, size_t kept,
                        size_t hidden)
{
    add_omission(voice, caption, "note.hidden", noun, kept, hidden);
}
