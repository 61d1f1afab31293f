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
} FileHash;

FileHash file_hash_of(Arena *arena, Bytes bytes);

/* Of a file of any size, in constant memory. Returns 0 or an errno value. */
int file_hash_read(Arena *arena, const char *path, FileHash *sum);

/* The same, while it writes what it reads to `copy`, unless that is negative. */
int file_hash_copy(Arena *arena, const char *path, int copy, FileHash *sum);

#endif
