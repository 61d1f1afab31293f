#include "base/digest.h"

#include "base/atomic_write.h"

#include <errno.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/version.h>
#include <unistd.h>

enum {
    CHUNK_SIZE = 128 * 1024
};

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
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(&digest->state, hash);
#else
    sha256_digest(&digest->state, sizeof hash, hash);
#endif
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

FileHash file_hash_of(Arena *arena, Bytes bytes)
{
    return (FileHash){bytes.size, digest_of(arena, bytes)};
}

int file_hash_copy(Arena *arena, const char *path, int copy, FileHash *sum)
{
    const int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    if (descriptor < 0) {
        return errno;
    }
    char chunk[CHUNK_SIZE];
    Digest digest = digest_start();
    int error = 0;
    sum->size = 0;
    for (ssize_t count; !error && (count = read(descriptor, chunk, sizeof chunk)) != 0;) {
        if (count < 0) {
            error = errno;
            break;
        }
        const Bytes bytes = {chunk, (size_t)count};
        digest_add(&digest, bytes);
        sum->size += bytes.size;
        error = copy >= 0 ? write_all(copy, bytes) : 0;
    }
    close(descriptor);
    sum->sha256 = digest_finish(arena, &digest);
    return error;
}

int file_hash_read(Arena *arena, const char *path, FileHash *sum)
{
    return file_hash_copy(arena, path, -1, sum);
}
