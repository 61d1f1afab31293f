#include "tools/select_flags.h"

#include "base/number.h"
#include "tools/read_flags.h"

#include <string.h>

enum {
    MOST_THRESHOLD = 10000 /* per cent */
};

void offers_add(Arena *arena, Options *options, const Offer *offers, size_t count, const char *kind)
{
    for (const Offer *offer = offers; offer < offers + count; offer++) {
        if (!kind || !offer->takers || strstr(offer->takers, arena_printf(arena, "%s ", kind))) {
            LIST_PUSH(arena, *options, offer->option);
        }
    }
}

void select_flags_add(Arena *arena, Options *options, SelectRequest *request, const char *kind)
{
    Selection *selection = &request->selection;
    const Offer offers[] = {
        {"leaderboard live matrix perf compare ",
         {"order", ORDER_CHOICES, "how subjects are ordered (default: by score, then name)",
          OPTION_CHOICE, .choice = &selection->order}},
        {"leaderboard live matrix perf compare ",
         {"top", "N", "keep the first N, and say how many are left out", OPTION_COUNT,
          .count = &selection->top, .low = 1, .high = 1e9}},
        {"leaderboard matrix perf compare ",
         {"filter", "REGEX", "keep the rows whose name or category matches", OPTION_TEXT,
          .text = &request->filter}},
        {"matrix compare ",
         {"only", ONLY_CHOICES, "keep the rows that differ between subjects, or that failed",
          OPTION_CHOICE, .choice = &selection->only}},
        {"matrix compare ",
         {"group", NULL, "only counts: a row for each category, suite or comparison", OPTION_FLAG,
          .flag = &selection->group}},
        {"matrix ",
         {"depth", "N", "group by the first N parts of names such as a.b.c", OPTION_COUNT,
          .count = &selection->depth, .low = 1, .high = 100}},
        {"matrix ",
         {"transpose", NULL, "swap rows and columns", OPTION_FLAG, .flag = &selection->transpose}},
        {"perf ",
         {"baseline", "NAME", "show ratios to this series, or to this workload", OPTION_TEXT,
          .text = &selection->baseline}},
        {"compare ",
         {"threshold", "PERCENT", "how much worse a timing may get (default: 10%)", OPTION_TEXT,
          .text = &request->threshold}},
        {"compare ",
         {"timings", NULL, "compare how long tests took, not their results", OPTION_FLAG,
          .flag = &selection->criteria.timings}},
        {NULL,
         {"wording", "FILE", "phrases to use in place of the built-in ones", OPTION_TEXT,
          .text = &request->wording}},
    };
    offers_add(arena, options, offers, G_N_ELEMENTS(offers), kind);
    read_flags_add(arena, options, &request->read);
}

static bool compile_filter(Arena *arena, SelectRequest *request, Diagnostics *diagnostics)
{
    GError *error = NULL;
    const char *pattern = arena_take(arena, g_utf8_make_valid(request->filter, -1));
    request->selection.filter =
        arena_adopt(arena, g_regex_new(pattern, 0, 0, &error), (GDestroyNotify)g_regex_unref);
    if (error) {
        diagnostics_report(diagnostics, NULL, RULE_USAGE, "--filter takes a regular expression: %s",
                           error->message);
        g_error_free(error);
    }
    return request->selection.filter != NULL;
}

static bool parse_threshold(SelectRequest *request, Diagnostics *diagnostics)
{
    char *end = NULL;
    const double percent = g_ascii_strtod(request->threshold, &end);
    const bool is_sound = end != request->threshold && (!*end || text_equal(end, "%")) &&
                          percent >= 0 && percent <= MOST_THRESHOLD;
    if (is_sound) {
        request->selection.criteria.threshold = measured(number_tidy(percent / 100));
    } else {
        diagnostics_report(diagnostics, NULL, RULE_USAGE,
                           "--threshold takes a percentage from 0 to %d, such as 5 or 2.5%%, not "
                           "\"%s\"",
                           MOST_THRESHOLD, request->threshold);
    }
    return is_sound;
}

const Wording *select_flags_settle(Arena *arena, SelectRequest *request, size_t max_input,
                                   Diagnostics *diagnostics)
{
    request->selection.group |= request->selection.depth > 0;
    request->selection.criteria.labels = request->read.labels;
    request->selection.criteria.lower_is_better = request->read.lower_is_better;
    if ((request->filter && !compile_filter(arena, request, diagnostics)) ||
        (request->threshold && !parse_threshold(request, diagnostics))) {
        return NULL;
    }
    if (!request->wording) {
        return wording_load(arena, NULL, diagnostics);
    }
    const Document *overrides = document_read(arena, request->wording, max_input, diagnostics);
    return overrides ? wording_load(arena, overrides, diagnostics) : NULL;
}
