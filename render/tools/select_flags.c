#include "tools/select_flags.h"

#include "tools/read_flags.h"

#include <string.h>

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
        {"leaderboard live matrix perf ",
         {"order", ORDER_CHOICES, "how subjects are ordered (default: by score, then name)",
          OPTION_CHOICE, .choice = &selection->order}},
        {"leaderboard live matrix perf ",
         {"top", "N", "keep the first N, and say how many are left out", OPTION_COUNT,
          .count = &selection->top, .low = 1, .high = 1e9}},
        {"leaderboard matrix perf ",
         {"filter", "REGEX", "keep the rows whose name or category matches", OPTION_TEXT,
          .text = &request->filter}},
        {"matrix ",
         {"only", ONLY_CHOICES, "keep the rows that differ between subjects, or that failed",
          OPTION_CHOICE, .choice = &selection->only}},
        {"matrix ",
         {"group", NULL, "a row for each category or suite, with counts", OPTION_FLAG,
          .flag = &selection->group}},
        {"matrix ",
         {"transpose", NULL, "swap rows and columns", OPTION_FLAG, .flag = &selection->transpose}},
        {"perf ",
         {"baseline", "NAME", "show ratios to this series, or to this workload", OPTION_TEXT,
          .text = &selection->baseline}},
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

const Wording *select_flags_settle(Arena *arena, SelectRequest *request, size_t max_input,
                                   Diagnostics *diagnostics)
{
    if (request->filter && !compile_filter(arena, request, diagnostics)) {
        return NULL;
    }
    if (!request->wording) {
        return wording_load(arena, NULL, diagnostics);
    }
    const Document *overrides = document_read(arena, request->wording, max_input, diagnostics);
    return overrides ? wording_load(arena, overrides, diagnostics) : NULL;
}
