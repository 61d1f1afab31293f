#include "base/arena.h"

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

#ifndef __has_feature
#define __has_feature(feature) 0 // NOLINT(bugprone-reserved-identifier): clang's way to ask
#endif

/* Under AddressSanitizer each allocation is a block of its own, so that overruns are seen. */
#if defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
enum {
    BLOCK_SIZE = 0
};
#else
enum {
    BLOCK_SIZE = 32 * 1024
};
#endif

enum {
    SHORT_TEXT = 256 /* is formatted without a call to the allocator */
};

typedef struct {
    void *object;
    GDestroyNotify release;
} Cleanup;

struct Arena {
    GArray *cleanups;
    char *spare;
    size_t spare_size;
    size_t size;
};

Arena *arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);
    arena->cleanups = g_array_new(FALSE, FALSE, sizeof(Cleanup));
    return arena;
}

void arena_drop(Arena *arena)
{
    for (guint i = arena->cleanups->len; i > 0; i--) {
        const Cleanup *cleanup = &g_array_index(arena->cleanups, Cleanup, i - 1);
        cleanup->release(cleanup->object);
    }
    g_array_unref(arena->cleanups);
    g_free(arena);
}

size_t arena_size(const Arena *arena)
{
    return arena->size;
}

void *arena_adopt(Arena *arena, void *object, GDestroyNotify release)
{
    if (object) {
        const Cleanup cleanup = {object, release};
        g_array_append_val(arena->cleanups, cleanup);
    }
    return object;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (!g_size_checked_mul(&bytes, count, size)) {
        g_error("cannot allocate %zu items of %zu bytes", count, size);
    }
    bytes = MAX(bytes, 1);
    if (bytes > BLOCK_SIZE / 4) {
        arena->size += bytes;
        return arena_adopt(arena, g_malloc0(bytes), g_free);
    }

    bytes += -bytes % alignof(max_align_t);
    if (bytes > arena->spare_size) {
        arena->spare = arena_adopt(arena, g_malloc0(BLOCK_SIZE), g_free);
        arena->spare_size = BLOCK_SIZE;
        arena->size += BLOCK_SIZE;
    }
    void *memory = arena->spare;
    arena->spare += bytes;
    arena->spare_size -= bytes;
    return memory;
}

char *arena_strndup(Arena *arena, const char *text, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1, 1), text, length);
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char start[SHORT_TEXT];
    const size_t size = (size_t)vsnprintf(start, sizeof start, format, arguments);
    char *text = size < sizeof start ? arena_strndup(arena, start, size)
                                     : arena_take(arena, g_strdup_vprintf(format, again));
    va_end(again);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *arena_take(Arena *arena, char *text)
{
    return arena_adopt(arena, text, g_free);
}

static void release_string(void *string)
{
    g_string_free(string, TRUE);
}

GString *arena_string(Arena *arena)
{
    return arena_adopt(arena, g_string_new(NULL), release_string);
}

static uint64_t mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

/* With g_str_hash, names made of "aQ" and "b0" all collide, and a table is a list. */
guint arena_hash_text(const void *text)
{
    const size_t size = strlen(text);
    const char *at = text;
    uint64_t hash = size;
    uint64_t word = 0;
    for (size_t words = size / sizeof word; words > 0; words--, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; *at; at++) {
        word = word << CHAR_BIT | (unsigned char)*at;
    }
    return (guint)mix(hash, word);
}

GHashTable *arena_set(Arena *arena, GHashFunc hash, GEqualFunc equal)
{
    return arena_adopt(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

GHashTable *arena_table(Arena *arena)
{
    return arena_set(arena, arena_hash_text, g_str_equal);
}

GHashTable *arena_address_table(Arena *arena)
{
    return arena_set(arena, NULL, NULL);
}
