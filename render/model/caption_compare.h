/* What is said about a comparison, by its chart, its table and its gate. */
#ifndef MODEL_CAPTION_COMPARE_H
#define MODEL_CAPTION_COMPARE_H

#include "model/caption.h"
#include "model/comparison.h"

Caption caption_comparison(const TextContext *voice, const Comparison *comparison);

/* Says how many rows the excerpts leave out. There is one for each duel. */
void caption_add_excerpts(const TextContext *voice, Caption *caption, const Comparison *comparison,
                          const Excerpt *excerpts);

/* "v1.0" or, where nothing names the side, "old" */
const char *say_side(const TextContext *voice, const Duel *duel, Side side);

/* "v1.0 → v2.0", "heron: old → new" */
const char *say_duel(const TextContext *voice, const Duel *duel);

/* "3 new capabilities, 2 repaired, 0 regressed" */
const char *say_changes(const TextContext *voice, const Duel *duel);

/* "21/26 → 26/26 pass; 3 new capabilities, 2 repaired, 0 regressed" */
const char *say_duel_result(const TextContext *voice, const Duel *duel);

/* "pass", "350 ms" */
const char *say_finding(const TextContext *voice, const Duel *duel, const Finding *finding);

/* "regressed", "not significant" */
const char *say_change(const TextContext *voice, const Delta *delta);

/* "2% slower", or NULL if there is no ratio or it is 1. */
const char *say_difference(const TextContext *voice, const Duel *duel, const Delta *delta);

/* "0.008", "<0.001", or NULL. */
const char *say_p(const TextContext *voice, const Delta *delta);

/* "10 ms → 12 ms, 20% slower, p 0.008" */
const char *say_delta(const TextContext *voice, const Duel *duel, const Delta *delta);

#endif
