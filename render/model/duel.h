/* Making a duel from the runs, or the series, of its two sides. Repeats are pooled. */
#ifndef MODEL_DUEL_H
#define MODEL_DUEL_H

#include "model/comparison.h"

/* A run, or else a series of a timing. */
typedef struct {
    const Run *run;
    const Series *series;
    const Timing *timing;
    const char *name;
    const char *file;
} Entrant;

typedef LIST(Entrant) Entrants;

/* What all the duels of a comparison share. */
typedef struct {
    Arena *arena;
    const Selection *selection;
    const TaskList *tasks; /* may be NULL */
} Court;

Entrant entrant_of_run(const Run *run);
Entrant entrant_of_series(const Timing *timing, const Series *series);

/* Whether it is a line of a table of plain numbers. */
bool entrant_is_numeric(const Entrant *entrant);

/* Either side may be empty, but not both. The duel is left without names. */
Duel duel_new(const Court *court, const Entrants sides[SIDE_COUNT]);

#endif
