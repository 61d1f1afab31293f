/* Names with one value each: the shape behind a leaderboard. Strings may be NULL unless noted. */
#ifndef MODEL_RANKING_H
#define MODEL_RANKING_H

#include "base/list.h"
#include "base/measure.h"
#include "model/selection.h"

typedef struct {
    const char *name;
    double weight;
} Category;

typedef struct {
    const char *name; /* never NULL, and unique */
    Measure value;
    Measure low; /* an interval round the value: both or neither */
    Measure high;
    const Measure *parts; /* one for each category, or NULL if the value is not broken down */
    const char *grade;
    const char *version;
    const char *url;
    const char *note;
    size_t rank; /* set by ranking_arrange for an entry with a value; equal values share one */
} Entry;

typedef struct {
    const char *title;
    const char *method;
    const char *boundary; /* what kind of evidence the values rest on */
    const char *date;
    const char *others_date; /* when the rest were reviewed, if the first was reviewed again */
    const char *quantity;    /* what the values are, if not scores */
    const char *unit;        /* follows each value: "%" */
    bool lower_is_better;
    Measure maximum; /* the most that can be had */
    LIST(Category) categories;
    LIST(Entry) entries;
    size_t left_out;
    size_t filtered_out;
} Ranking;

/* A ranked, ordered and trimmed copy. */
const Ranking *ranking_arrange(Arena *arena, const Ranking *ranking, const Selection *selection);

#endif
