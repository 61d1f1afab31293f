#include "base/hash_index.h"

enum {
    LEAST_SIZE = 16
};

static void place(const HashIndex *index, HashSlot slot)
{
    size_t position = slot.hash;
    while (index->slots[position & (index->size - 1)].entry > 0) {
        position++;
    }
    index->slots[position & (index->size - 1)] = slot;
}

static void grow(HashIndex *index)
{
    HashIndex old = *index;
    index->size = MAX(LEAST_SIZE, 2 * old.size);
    index->slots = ARENA_ARRAY(index->arena, HashSlot, index->size);
    for (size_t i = 0; i < old.size; i++) {
        if (old.slots[i].entry > 0) {
            place(index, old.slots[i]);
        }
    }
    hash_index_release(&old);
}

void hash_probe_insert(const HashProbe *probe, size_t number)
{
    HashIndex *index = probe->index;
    if (++index->count > index->size / 4 * 3) {
        grow(index);
    }
    place(index, (HashSlot){probe->hash, (uint32_t)number + 1});
}

void hash_index_release(HashIndex *index)
{
    arena_release(index->arena, index->slots, index->size * sizeof *index->slots);
    *index = (HashIndex){.arena = index->arena};
}
