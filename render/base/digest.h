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

/* What identifies a file's content. */
typedef struct {
    size_t size;
    const char *sha256;
} Sum;

Sum sum_of(Arena *arena, Bytes bytes);

/* Of a file of any size, in constant memory. Returns 0 or an errno value. */
int sum_of_file(Arena *arena, const char *path, Sum *sum);

/* The same, while it writes what it reads to a descriptor. */
int sum_of_copy(Arena *arena, const char *path, int copy, Sum *sum);

#endif
