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
    char *formatted = g_strdup_vprintf(format, arguments);
    char *text = arena_strdup(arena, formatted);
    g_free(formatted);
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

/* FNV-1a. With g_str_hash, names made of "aQ" and "b0" all collide, and a table is a list. */
guint arena_hash_text(const void *text)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (const unsigned char *at = text; *at; at++) {
        hash = (hash ^ *at) * UINT64_C(0x100000001B3);
    }
    return (guint)(hash ^ hash >> 32);
}

GHashTable *arena_table(Arena *arena)
{
    GHashTable *table = g_hash_table_new(arena_hash_text, g_str_equal);
    return arena_adopt(arena, table, (GDestroyNotify)g_hash_table_unref);
}

GHashTable *arena_address_table(Arena *arena)
{
    return arena_adopt(arena, g_hash_table_new(NULL, NULL), (GDestroyNotify)g_hash_table_unref);
}
