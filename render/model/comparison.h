/* Old against new: what is compared with what, and how each task or workload changed. */
#ifndef MODEL_COMPARISON_H
#define MODEL_COMPARISON_H

#include "model/delta.h"
#include "model/report.h"
#include "model/tally.h"

#define DEFAULT_THRESHOLD 0.1
#define COMPARISON_NEEDS "an A/B report, or old and new results"

typedef enum {
    DUEL_OF_SCORES,
    DUEL_OF_TIMES,
    DUEL_OF_NUMBERS, /* from a table */
} DuelKind;

typedef LIST(Delta) Deltas;

/* One subject, or one release, before and after. */
typedef struct {
    DuelKind kind;
    const char *subject; /* NULL if the sides' names say it all */
    const char *names[SIDE_COUNT];
    const char *file;  /* of the new side or, if that has none, of the old */
    const char *genre; /* may be NULL */
    const char *time;  /* of the latest run; may be NULL */
    Deltas deltas;     /* those that the filter admits; the counts and tallies are of these */
    size_t hidden;
    size_t counts[CHANGE_COUNT];
    Tally tallies[SIDE_COUNT];
    Quantity quantity;
    Yardstick yardstick;
    bool is_paired; /* the ratios are a gate's own */
    EnvironmentDiff environments;
    Strings aliases; /* the new side's names in other copies of the report */
} Duel;

typedef struct {
    LIST(Duel) duels; /* at least one */
    Selection selection;
    bool is_of_releases; /* it comes from A/B reports */
} Comparison;

/*
 * Compares, whichever applies first: what the selection's two operands hold; each A/B report
 * within itself; each perf A/B or gate report within itself; two reports, or the reports in two
 * folders. Notes the reports that it passes over, and warns of unlike environments. NULL, with a
 * diagnostic, if there is no old and new side. It borrows the dataset.
 */
const Comparison *comparison_build(Arena *arena, const Dataset *dataset, const Selection *selection,
                                   Diagnostics *diagnostics);

/* Of its values: "s", "B/op", or NULL for scores and plain numbers. */
const char *duel_unit(const Duel *duel);

/* Over all the duels. */
size_t comparison_count(const Comparison *comparison, Change change);

typedef struct {
    LIST(const Delta *) deltas;
    size_t hidden;   /* by `only` */
    size_t left_out; /* by `top` */
} Excerpt;

/* The rows to show, category by category. `top`, unless 0, keeps that many of the gravest. */
Excerpt duel_excerpt(Arena *arena, const Duel *duel, Only only, size_t top);

#endif
