/* SHA-256, as 64 lower-case hex digits in the arena. */
#ifndef BASE_DIGEST_H
#define BASE_DIGEST_H

#include "base/text.h"

#include <nettle/sha2.h>

typedef struct {
    struct sha256_ctx state;
} Digest;

Digest digest_start(void);
void digest_add(Digest *digest, Bytes bytes);
const char *digest_finish(Arena *arena, Digest *digest);

const char *digest_of(Arena *arena, Bytes bytes);

#endif
