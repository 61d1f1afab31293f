#include "output/deflate.h"

#include <libdeflate.h>

Bytes deflate_bytes(Arena *arena, Bytes raw, int level)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    const size_t bound = libdeflate_zlib_compress_bound(compressor, raw.size);
    char *packed = arena_adopt(arena, g_malloc(bound), g_free);
    const size_t size = libdeflate_zlib_compress(compressor, raw.data, raw.size, packed, bound);
    libdeflate_free_compressor(compressor);
    return (Bytes){packed, size};
}
