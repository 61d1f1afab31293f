/* The hash function of all tables. */
#ifndef BASE_HASH_H
#define BASE_HASH_H

#include <stdint.h>
#include <string.h>

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static inline uint32_t hash_bytes(uint64_t seed, const char *bytes, size_t size)
{
    uint64_t hash = hash_mix(seed, size);
    uint64_t word = 0;
    if (size < sizeof word) {
        for (size_t i = 0; i < size; i++) {
            word = word << 8 | (unsigned char)bytes[i];
        }
        return (uint32_t)hash_mix(hash, word);
    }
    for (size_t at = 0; at + sizeof word < size; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        hash = hash_mix(hash, word);
    }
    memcpy(&word, bytes + size - sizeof word, sizeof word);
    return (uint32_t)hash_mix(hash_mix(hash, word), 0);
}

#endif
