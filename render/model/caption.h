/* What is said about a model, in the same words by its chart, its table and its alt text. */
#ifndef MODEL_CAPTION_H
#define MODEL_CAPTION_H

#include "model/ranking.h"
#include "model/sheet.h"
#include "model/timetable.h"
#include "scene/wording.h"

#define CAPTION_SEPARATOR " · "

/* All that it takes to put things into words. What is said is in the arena. */
typedef struct {
    Arena *arena;
    const Wording *wording;
} TextContext;

typedef struct {
    const char *title;
    Strings subtitle;   /* its parts */
    const char *result; /* for those who cannot see the picture */
    Strings notices;    /* why it could be misread */
    Strings notes;      /* its basis */
    const char *date;   /* of the latest data, RFC 3339; may be NULL */
} Caption;

Caption caption_ranking(const TextContext *voice, const Ranking *ranking);
Caption caption_scores(const TextContext *voice, const Grid *grid, Order order);
Caption caption_sheet(const TextContext *voice, const Sheet *sheet);
Caption caption_timetable(const TextContext *voice, const Timetable *table);

/* The pieces that captions, labels and tooltips are made of. */

const char *say_status(const TextContext *voice, Status status);

/* "24 pass, 1 partial, 10 not run" */
const char *say_counts(const TextContext *voice, const Tally *tally);

/* "4/10" */
const char *say_passes(const TextContext *voice, const Tally *tally);

/* "4/10 pass · 50% coverage · v2" */
const char *say_standing(const TextContext *voice, const Subject *subject);

/* With the decimals that `places` gives, or "–". */
const char *say_score(const TextContext *voice, Measure score, int places);

/* The fewest decimals that suit every score in the grid. */
int grid_places(const Grid *grid);

/* A value of the ranking, with its unit. */
const char *say_ranked(const TextContext *voice, const Ranking *ranking, int places, double value);
int ranking_places(const Ranking *ranking);

/* "350 ms", "1,024 B/op" */
const char *say_quantity(const TextContext *voice, const Quantity *quantity, double value);

/* "pass", "partial (50)" or, for a plain number, "81.5" */
const char *say_outcome(const TextContext *voice, Status status, Measure value);

/* "350 ms", "fail (350 ms)", "not run" */
const char *say_timed(const TextContext *voice, const Quantity *quantity, Status status,
                      Measure value);

/* "310 ms to 402 ms", or NULL if the samples have no range. */
const char *say_range(const TextContext *voice, const Quantity *quantity, const Summary *spread);

/* "vs v1.0" */
const char *say_ratio_heading(const TextContext *voice, const Timetable *table);

/* Adds "matching PATTERN" to the subtitle, if there is a filter. */
void caption_add_filter(const TextContext *voice, Caption *caption, const Selection *selection);

/* "5,716 entities/s", or NULL. */
const char *say_metric(const TextContext *voice, const TimeCell *cell);

/* The first few, and how many more there are. */
const char *say_list(const TextContext *voice, const Strings *items, size_t most,
                     const char *separator);

/* A name, cut to a length that suits a sentence. */
const char *say_name(const TextContext *voice, const char *name);

/* Adds what the environments share and, to `differences`, what they do not. */
void caption_add_environments(const TextContext *voice, Caption *caption,
                              const EnvironmentDiff *contrast, Strings *differences);

/* Adds "Left out: 3 more projects.", where `noun` is the key of the counted phrase. */
void caption_add_left_out(const TextContext *voice, Caption *caption, const char *noun, size_t kept,
                          size_t left_out);

/* The same for what --filter or --only hides. */
void caption_add_hidden(const TextContext *voice, Caption *caption, const char *noun, size_t kept,
                        size_t hidden);

#endif
