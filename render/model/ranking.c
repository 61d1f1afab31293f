#include "model/ranking.h"

#include "base/text.h"

static int compare_names(Entry *const *left, Entry *const *right)
{
    return text_compare((*left)->name, (*right)->name);
}

static int compare_values(Entry *const *left, Entry *const *right)
{
    const int by_value = measure_compare((*left)->value, (*right)->value);
    return by_value ? by_value : compare_names(left, right);
}

static int compare_lowest_first(Entry *const *left, Entry *const *right)
{
    const Measure a = (*left)->value;
    const Measure b = (*right)->value;
    return a.present && b.present && a.value != b.value ? COMPARE(a.value, b.value)
                                                        : compare_values(left, right);
}

const Ranking *ranking_arrange(Arena *arena, const Ranking *ranking, const Selection *selection)
{
    Entry *given = ARENA_ARRAY(arena, Entry, ranking->entries.count);
    LIST(Entry *) sorted = {0};
    for (size_t i = 0; i < ranking->entries.count; i++) {
        given[i] = ranking->entries.items[i];
        LIST_PUSH(arena, sorted, &given[i]);
    }

    if (ranking->lower_is_better) {
        LIST_SORT(sorted, compare_lowest_first);
    } else {
        LIST_SORT(sorted, compare_values);
    }
    for (size_t i = 0; i < sorted.count; i++) {
        Entry *entry = sorted.items[i];
        const bool tied = i > 0 && measure_compare(entry->value, sorted.items[i - 1]->value) == 0;
        entry->rank = tied ? sorted.items[i - 1]->rank : i + 1;
    }
    if (selection->order == ORDER_NAME) {
        LIST_SORT(sorted, compare_names);
    }

    Ranking *arranged = ARENA_NEW(arena, Ranking);
    *arranged = *ranking;
    LIST_CLEAR(arranged->entries);
    for (size_t i = 0; i < sorted.count; i++) {
        const Entry *entry = selection->order == ORDER_GIVEN ? &given[i] : sorted.items[i];
        if (selection_admits(selection, entry->name, NULL)) {
            LIST_PUSH(arena, arranged->entries, *entry);
        }
    }
    arranged->filtered_out = sorted.count - arranged->entries.count;
    arranged->left_out = selection_trim(selection, &arranged->entries.count);
    return arranged;
}
