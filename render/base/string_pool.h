/*
 * Each distinct text once, known by a 32-bit id. All the text of a dataset is here, with the part
 * that it plays, so the sanitizer rewrites this pool and needs to know nothing else.
 */
#ifndef BASE_STRING_POOL_H
#define BASE_STRING_POOL_H

#include "base/hash_index.h"
#include "base/list.h"

/* 0 is no text. */
typedef uint32_t StringId;

typedef enum {
    STRING_FIXED, /* a date, a hash, or a word of ours */
    STRING_PROSE,
    STRING_PROPERTY, /* the value of a named fact */
    STRING_FILE_NAME,
    STRING_NAME,      /* of a subject or a metric */
    STRING_TASK_NAME, /* tasks that differ in it are different tasks */
} StringRole;

typedef struct {
    const char *text;
    StringRole role;
    StringId property; /* the name that a STRING_PROPERTY has */
} PooledString;

typedef struct {
    const char **field;
    StringId id;
} StringBinding;

typedef struct {
    Arena *arena;
    LIST(PooledString) strings; /* by id */
    HashIndex index;
    LIST(StringBinding) bindings;
} StringPool;

StringPool string_pool_new(Arena *arena);

/* Copies a new text. NULL has the id 0. */
StringId string_pool_add(StringPool *pool, PooledString string);

static inline const char *string_pool_text(const StringPool *pool, StringId id)
{
    return pool->strings.items[id].text;
}

/*
 * For the few rows that hold pointers and not ids. Points the field at the pool's copy of its
 * text, now and after string_pool_refresh. The field must not move, unless its role is
 * STRING_FIXED.
 */
void string_pool_bind(StringPool *pool, const char **field, StringRole role, StringId property);

/* After texts of the pool have been replaced. */
void string_pool_refresh(const StringPool *pool);

#endif
