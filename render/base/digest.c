#include "base/digest.h"

#include <nettle/base16.h>

Digest digest_start(void)
{
    Digest digest;
    sha256_init(&digest.state);
    return digest;
}

void digest_add(Digest *digest, Bytes bytes)
{
    sha256_update(&digest->state, bytes.size, (const uint8_t *)bytes.data);
}

const char *digest_finish(Arena *arena, Digest *digest)
{
    uint8_t hash[SHA256_DIGEST_SIZE];
    sha256_digest(&digest->state, sizeof hash, hash);
    char *hex = ARENA_ARRAY(arena, char, 2 * sizeof hash + 1);
    base16_encode_update(hex, sizeof hash, hash);
    return hex;
}

const char *digest_of(Arena *arena, Bytes bytes)
{
    Digest digest = digest_start();
    digest_add(&digest, bytes);
    return digest_finish(arena, &digest);
}
