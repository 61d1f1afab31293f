#include "analysis/compare/score_pairs.h"

#include "base/names.h"

typedef LIST(DeltaSide) DeltaSides;

/* Failures come first, by their scores; then passes; then what was not attempted. */
static int compare_outcomes(const DeltaSide *left, const DeltaSide *right)
{
    const int orders[] = {
        status_is_attempted(right->status) - status_is_attempted(left->status),
        status_is_failure(right->status) - status_is_failure(left->status),
        COMPARE(left->value.value, right->value.value),
        right->is_flaky - left->is_flaky,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        if (orders[i] != 0) {
            return orders[i];
        }
    }
    return COMPARE(left->status, right->status);
}

/* One repeat that went wrong is news, however many went well. */
static void keep_worst(Arena *arena, DeltaSides *kept, DeltaSides *entries)
{
    LIST_SORT(*entries, compare_outcomes);
    for (size_t i = 0; i < entries->count && i < kept->count; i++) {
        const uint32_t runs = kept->items[i].runs + entries->items[i].runs;
        if (compare_outcomes(&entries->items[i], &kept->items[i]) < 0) {
            kept->items[i] = entries->items[i];
        }
        kept->items[i].runs = runs;
    }
    for (size_t i = kept->count; i < entries->count; i++) {
        LIST_PUSH(arena, *kept, entries->items[i]);
    }
    entries->count = 0;
}

/* The tests of one name in the cell, the worst first. `entries` is room for those of one run. */
static void reduce(Arena *arena, const Cell *cell, DeltaSides *kept, DeltaSides *entries)
{
    kept->count = 0;
    LIST_EACH (entry, *cell) {
        const Result *result = cell_result(cell, entry);
        LIST_PUSH(arena, *entries,
                  (DeltaSide){.status = result->status,
                              .value = result_score(result),
                              .runs = status_is_attempted(result->status),
                              .is_flaky = result->is_flaky,
                              .message = result_message(result),
                              .task = result->task});
        if (entry + 1 == cell->items + cell->count || entry[1].run != entry->run) {
            keep_worst(arena, kept, entries);
        }
    }
}

static size_t count_where(const DeltaSides *sides, bool (*is_counted)(Status status))
{
    size_t count = 0;
    LIST_EACH (side, *sides) {
        count += is_counted(side->status);
    }
    return count;
}

static void add_deltas(Arena *arena, Deltas *deltas, Names *ids, const Task *task,
                       const DeltaSides sides[SIDE_COUNT])
{
    size_t attempts[SIDE_COUNT];
    size_t failures[SIDE_COUNT];
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        attempts[side] = count_where(&sides[side], status_is_attempted);
        failures[side] = count_where(&sides[side], status_is_failure);
    }
    for (size_t i = 0; i == 0 || i < MAX(sides[SIDE_OLD].count, sides[SIDE_NEW].count); i++) {
        const char *id = i == 0 ? task_group(task) : names_add_numbered(ids, task_group(task));
        Delta delta = {id, id, task_text(task, TASK_CATEGORY),
                       .group = i > 0 ? task_group(task) : NULL,
                       .counts_failures = task->details->is_crash ||
                                          (attempts[SIDE_OLD] > 0 && attempts[SIDE_NEW] > 0)};
        for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
            /* On a side with more attempts and more failures, the failures are what is left over.
             */
            const bool has_more =
                attempts[side] > attempts[!side] && failures[side] > failures[!side];
            const size_t surplus =
                has_more ? MIN(attempts[side] - attempts[!side], failures[side] - failures[!side])
                         : 0;
            if (i < sides[side].count) {
                delta.sides[side] =
                    sides[side].items[i < attempts[side] ? (i + surplus) % attempts[side] : i];
            }
        }
        LIST_PUSH(arena, *deltas, delta);
    }
}

Deltas score_pairs_build(Arena *arena, const MatchedPair *pair, const Report *task_list)
{
    g_autoptr(Arena) scratch = arena_new();
    const Pivot *pivot = pairing_pivot(scratch, pair->sides, task_list);
    Names ids = names_new(arena); /* only once some test needs a number */
    DeltaSides sides[SIDE_COUNT] = {0};
    DeltaSides entries = {0};
    Deltas deltas = {0};
    LIST_PLAN(arena, deltas, pivot->rows.count);
    for (size_t row = 0; row < pivot->rows.count; row++) {
        for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
            const Cell cell = pivot_cell(pivot, row, side);
            reduce(scratch, &cell, &sides[side], &entries);
        }
        for (size_t i = ids.list.count;
             MAX(sides[SIDE_OLD].count, sides[SIDE_NEW].count) > 1 && i < pivot->rows.count; i++) {
            names_add(&ids, task_group(pivot->rows.items[i].task));
        }
        add_deltas(arena, &deltas, &ids, pivot->rows.items[row].task, sides);
    }
    return deltas;
}
