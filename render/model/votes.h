/* Votes as they were counted. */
#ifndef MODEL_VOTES_H
#define MODEL_VOTES_H

#include "stats/bradley_terry.h"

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

#endif
