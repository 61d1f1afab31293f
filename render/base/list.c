#include "base/list.h"

#include <string.h>

void *list_reserve(Arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity) {
        return items;
    }
    *capacity = MAX(4, count * 2);
    void *larger = arena_alloc(arena, *capacity, size);
    return count > 0 ? memcpy(larger, items, count * size) : larger;
}

void *list_move(Arena *arena, void *items, size_t *capacity, size_t size)
{
    const size_t count = *capacity;
    void *larger = list_reserve(arena, items, count, capacity, size);
    arena_release(arena, items, count * size);
    return larger;
}

void *list_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    return count > 0 ? memcpy(arena_alloc(arena, count, size), items, count * size) : NULL;
}

static int call_compare(const void *left, const void *right, void *compare)
{
    return (*(GCompareFunc *)compare)(left, right);
}

void list_sort(void *items, size_t count, size_t size, GCompareFunc compare)
{
    if (count < 2) {
        return;
    }
    /* Unlike qsort, this is stable. Its successor, g_sort_array, needs GLib 2.82. */
    G_GNUC_BEGIN_IGNORE_DEPRECATIONS
    g_qsort_with_data(items, (gint)count, size, call_compare, &compare);
    G_GNUC_END_IGNORE_DEPRECATIONS
}

static int compare_numbers(const double *left, const double *right)
{
    return COMPARE(*left, *right);
}

void numbers_sort(Numbers *numbers)
{
    LIST_SORT(*numbers, compare_numbers);
}

Numbers numbers_sorted(Arena *arena, Numbers numbers)
{
    LIST_COPY(arena, numbers);
    numbers_sort(&numbers);
    return numbers;
}
