/*
 * Typed arrays that grow in an arena. A zeroed list is empty. Pushing may move the items, so
 * keep no pointer to one while its list still grows.
 */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include "base/arena.h"

// NOLINTBEGIN(bugprone-macro-parentheses): types and declared names cannot be parenthesised
#define LIST(Type)                                                                                 \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

/* Declares `item` as a pointer to each element in turn. */
#define LIST_EACH(item, list)                                                                      \
    for (__typeof__(*(list).items) *item = (list).items;                                           \
         item && item != (list).items + (list).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

#define LIST_PUSH(arena, list, ...)                                                                \
    ((list).items =                                                                                \
         list_reserve(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items),  \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define LIST_EXTEND(arena, list, other)                                                            \
    LIST_EACH (extending_item, other)                                                              \
    LIST_PUSH(arena, list, *extending_item)

/* As LIST_PUSH, for a long list that was never copied. When it moves, its old memory is released.
 */
#define LIST_APPEND(arena, list, ...)                                                              \
    ((list).count < (list).capacity                                                                \
         ? (void)0                                                                                 \
         : (void)((list).items =                                                                   \
                      list_move(arena, (list).items, &(list).capacity, sizeof *(list).items)),     \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

/* For an empty list whose size is known: it will not have to grow, and leave copies behind. */
#define LIST_PLAN(arena, list, size)                                                               \
    ((list).capacity = (size),                                                                     \
     (list).items =                                                                                \
         (list).capacity ? arena_alloc(arena, (list).capacity, sizeof *(list).items) : NULL)

/* For a list that was never copied, and is not needed any more. */
#define LIST_RELEASE(arena, list)                                                                  \
    (arena_release(arena, (list).items, (list).capacity * sizeof *(list).items), LIST_CLEAR(list))

/* Gives the list items of its own, with no room to spare. */
#define LIST_COPY(arena, list)                                                                     \
    ((list).capacity = (list).count,                                                               \
     (list).items = list_copy(arena, (list).items, (list).count, sizeof *(list).items))

/* Lets go of the items, which a copy of the list may still use. */
#define LIST_CLEAR(list) ((list).items = NULL, (void)((list).count = (list).capacity = 0))

/* Of a list that is not empty. */
#define LIST_LAST(list) ((list).items[(list).count - 1])

/* A stable sort. `compare` takes two const pointers to the element type. */
#define LIST_SORT(list, compare)                                                                   \
    ((void)sizeof(compare((list).items, (list).items)),                                            \
     list_sort((list).items, (list).count, sizeof *(list).items, (GCompareFunc)(compare)))

#define COMPARE(left, right) (((left) > (right)) - ((left) < (right)))

typedef LIST(const char *) Strings;
typedef LIST(double) Numbers;
typedef LIST(size_t) Indices;

/* An array of strings, borrowed as a list. */
#define STRINGS_OF(array) ((Strings){array, .count = G_N_ELEMENTS(array)})

void numbers_sort(Numbers *numbers);

/* A sorted copy. */
Numbers numbers_sorted(Arena *arena, Numbers numbers);

void *list_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));
void *list_move(Arena *arena, void *items, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));
void *list_copy(Arena *arena, const void *items, size_t count, size_t size);
void list_sort(void *items, size_t count, size_t size, GCompareFunc compare);

#endif
