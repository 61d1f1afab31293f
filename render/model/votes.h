/* Votes as they were counted, and the ratings that follow from them. */
#ifndef MODEL_VOTES_H
#define MODEL_VOTES_H

#include "base/measure.h"
#include "base/text.h"
#include "stats/bradley_terry.h"
#include "stats/interval.h"

enum {
    VOTES_MOST_SUBJECTS = 2000, /* of paired votes */
    VOTES_FEW = 30              /* with fewer, a sandwich interval is too narrow */
};

typedef enum {
    VOTES_NONE,
    VOTES_PAIRED, /* which of two answers is better */
    VOTES_SINGLE, /* whether one answer is good */
} VotesKind;

/* Why a subject has no rating. */
typedef enum {
    UNRATED_NOT,
    UNRATED_NO_VOTES,
    UNRATED_ONLY_WON,
    UNRATED_ONLY_LOST,
    UNRATED_UNLINKED,  /* it never met a subject that has a rating */
    UNRATED_ONE_SIDED, /* it only won, or only lost, against those that have one */
    UNRATED_COUNT,
} Unrated;

typedef struct {
    VotesKind kind;
    size_t total;
    Pairings pairs; /* that met; their subjects are numbered as the report's runs are */
} Votes;

typedef struct {
    Measure value;
    Interval interval; /* ties alone give none: they show no scatter */
    size_t votes;      /* that the rating rests on; without one, all that it had */
    Unrated unrated;
} Rating;

/*
 * One for each subject. Only the largest group is rated, since no other is on its scale. NULL if
 * the votes are too lopsided to compute with.
 */
const Rating *votes_rate(Arena *arena, const Pairings *pairs, const Strings *subjects);

/* "only_won". NULL for UNRATED_NOT. */
const char *unrated_id(Unrated unrated);

#endif
