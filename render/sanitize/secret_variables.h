/* Environment variables that are named like secrets. Their values need have no telling shape. */
#ifndef SANITIZE_SECRET_VARIABLES_H
#define SANITIZE_SECRET_VARIABLES_H

#include "base/text.h"

/* Those of this process, as NAME=VALUE. They are found once, and any thread may ask. */
const Strings *secret_variables_inherited(void);

/* Those among the assignments, and the inherited. */
Strings secret_variables_with(Arena *arena, const Strings *assignments);

typedef struct {
    const char *name; /* NULL if none was found */
    size_t line;
} SecretPlace;

/* The first of the variables whose value stands in `content`, which need not be text. */
SecretPlace secret_variables_find(Arena *arena, const Strings *variables, Bytes content);

/* The values that are so unlike words that they can be taken out of any report. */
Strings secret_variables_inherited_values(Arena *arena);

#endif
