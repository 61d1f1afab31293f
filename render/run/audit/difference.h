/* What differs between two observations, in words. */
#ifndef RUN_AUDIT_DIFFERENCE_H
#define RUN_AUDIT_DIFFERENCE_H

#include "run/audit/observation.h"
#include "run/masks.h"

/* The first few places, such as `/a: "hi!" became "hi!!"`. What it quotes is masked. */
const char *difference_describe(Arena *arena, const Masks *masks, const Observation *before,
                                const Observation *after);

#endif
