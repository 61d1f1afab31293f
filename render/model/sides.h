/* Telling the old reports from the new, and which of their subjects belong together. */
#ifndef MODEL_SIDES_H
#define MODEL_SIDES_H

#include "model/duel.h"

typedef struct {
    LIST(const Report *) reports[SIDE_COUNT];
} Sides;

/* Each is false unless both sides get a report with runs or timings. */
bool sides_by_operands(Arena *arena, const Dataset *dataset, const Strings *operands, Sides *sides);
bool sides_by_place(Arena *arena, const Dataset *dataset, Sides *sides);

/* One subject's repeats, on each side. */
typedef struct {
    const char *subject; /* may be NULL */
    const char *names[SIDE_COUNT];
    Entrants sides[SIDE_COUNT];
} Fixture;

typedef LIST(Fixture) Fixtures;

/*
 * A lone subject meets the other side's lone subject, whatever its name. Several meet their
 * namesakes. None, if both sides have several and no name is on both.
 */
Fixtures sides_match(Arena *arena, const Entrants entrants[SIDE_COUNT], const Strings *labels);

#endif
