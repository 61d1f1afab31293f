/* Giving subjects that share a name labels of their own, from whatever differs between them. */
#ifndef MODEL_UNIQUE_LABELS_H
#define MODEL_UNIQUE_LABELS_H

#include "base/list.h"

typedef struct {
    const char *name;
    Strings traits; /* the most telling first; position by position alike; any may be NULL */
} Identity;

typedef LIST(Identity) Identities;

/* Adds the traits of last resort: the file's name, then its folder's. */
void identity_add_file(Arena *arena, Identity *identity, const char *file);

/* One distinct label for each, in the same order: "heron", or "heron (v2)" and "heron (v3)". */
Strings unique_labels(Arena *arena, const Identities *identities);

#endif
