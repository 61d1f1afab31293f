/*
 * Finds items of the caller's own array by their hashes. Unlike GHashTable it needs no pointer to
 * each key, and calls no function to compare two, which matters where it runs for every cell.
 *
 *     HashProbe probe = hash_probe(index, hash);
 *     while (hash_probe_next(&probe)) { if (items[probe.number] is the one) return it; }
 *     hash_probe_insert(&probe, number of the new item);
 */
#ifndef BASE_HASH_INDEX_H
#define BASE_HASH_INDEX_H

#include "base/arena.h"
#include "base/hash.h"

#include <stdbool.h>

typedef struct {
    uint32_t hash;
    uint32_t entry; /* the item's number plus 1, or 0 */
} HashSlot;

/* It may be zeroed but for its arena. */
typedef struct {
    Arena *arena;
    HashSlot *slots;
    size_t size; /* a power of 2, or 0 */
    size_t count;
} HashIndex;

typedef struct {
    HashIndex *index;
    uint32_t hash;
    size_t position;
    uint32_t number; /* of the item that hash_probe_next has found */
} HashProbe;

static inline HashProbe hash_probe(const HashIndex *index, uint32_t hash)
{
    return (HashProbe){(HashIndex *)index, hash, .position = hash};
}

/* Moves to the next item that has the hash. False if there is none. */
static inline bool hash_probe_next(HashProbe *probe)
{
    while (probe->index->size > 0) {
        const HashSlot slot = probe->index->slots[probe->position++ & (probe->index->size - 1)];
        if (slot.entry == 0 || slot.hash == probe->hash) {
            probe->number = slot.entry - 1;
            return slot.entry > 0;
        }
    }
    return false;
}

void hash_probe_insert(const HashProbe *probe, size_t number);

/* For an index that has done its job while its arena lives on. It is empty afterwards. */
void hash_index_release(HashIndex *index);

#endif
