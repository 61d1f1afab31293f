/* Where a measurement was made, as named facts: python 3.11.15, machine AMD64. */
#ifndef MODEL_ENVIRONMENT_H
#define MODEL_ENVIRONMENT_H

#include "base/list.h"

typedef struct {
    const char *name;
    const char *value;
} Fact;

typedef LIST(Fact) Facts;

/* Sorted by name. */
typedef Facts Environment;
typedef LIST(const Environment *) Environments;

/* A fact, and every value that it has across some environments. */
typedef struct {
    const char *name;
    Strings values; /* distinct and sorted */
} Variation;

typedef struct {
    Environment common;
    LIST(Variation) differing;
} EnvironmentDiff;

void environment_sort(Environment *environment);

/* NULL if the fact is not stated. */
const char *facts_lookup(const Facts *facts, const char *name);

/* "machine AMD64, python 3.11.15" */
const char *environment_describe(Arena *arena, const Environment *environment);

/* What the environments agree on, and what not. A fact that only some state differs. */
EnvironmentDiff environment_diff(Arena *arena, const Environments *environments);

#endif
