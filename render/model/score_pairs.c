#include "model/score_pairs.h"

#include "base/names.h"

typedef LIST(DeltaSide) DeltaSides;

/* The tests of one name, or more often the one test. */
typedef struct {
    const Task *task;
    DeltaSides sides[SIDE_COUNT]; /* the worst first */
    DeltaSides entries;           /* of the run in hand */
} TestGroup;

typedef struct {
    Arena *arena;
    Names ids;
    LIST(TestGroup *) groups; /* numbered as the ids are */
} GroupIndex;

static TestGroup *find_group(GroupIndex *index, const Task *task)
{
    const size_t number = names_add(&index->ids, task_group(task));
    if (number == index->groups.count) {
        TestGroup *group = ARENA_NEW(index->arena, TestGroup);
        group->task = task;
        LIST_PLAN(index->arena, group->sides[SIDE_OLD], 1);
        LIST_PLAN(index->arena, group->sides[SIDE_NEW], 1);
        LIST_PLAN(index->arena, group->entries, 1);
        LIST_PUSH(index->arena, index->groups, group);
    }
    return index->groups.items[number];
}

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
        const size_t runs = kept->items[i].runs + entries->items[i].runs;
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

static void add_run(GroupIndex *index, const Run *run, Side side)
{
    LIST(TestGroup *) entered = {0};
    LIST_PLAN(index->arena, entered, run->results.count);
    LIST_EACH (result, run->results) {
        TestGroup *group = find_group(index, result->task);
        LIST_PUSH(index->arena, entered, group);
        LIST_PUSH(index->arena, group->entries,
                  (DeltaSide){.status = result->status,
                              .value = result_score(result),
                              .runs = status_is_attempted(result->status),
                              .is_flaky = result->is_flaky,
                              .message = result_message(result),
                              .place = task_place(result->task)});
    }
    LIST_EACH (group, entered) {
        keep_worst(index->arena, &(*group)->sides[side], &(*group)->entries);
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

static void add_deltas(Arena *arena, Deltas *deltas, Names *ids, const TestGroup *group)
{
    const DeltaSides *sides = group->sides;
    size_t attempts[SIDE_COUNT];
    size_t failures[SIDE_COUNT];
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        attempts[side] = count_where(&sides[side], status_is_attempted);
        failures[side] = count_where(&sides[side], status_is_failure);
    }
    for (size_t i = 0; i == 0 || i < MAX(sides[SIDE_OLD].count, sides[SIDE_NEW].count); i++) {
        const char *id =
            i == 0 ? task_group(group->task) : names_add_numbered(ids, task_group(group->task));
        Delta delta = {id, id, task_text(group->task, TASK_CATEGORY),
                       .group = i > 0 ? task_group(group->task) : NULL,
                       .counts_failures = group->task->details->is_crash ||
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
    Arena *scratch = arena_new();
    GroupIndex index = {scratch, .ids = names_new(arena)};
    for (size_t i = 0; task_list && i < task_list->tasks.count; i++) {
        find_group(&index, task_list->tasks.items[i]);
    }
    for (Side side = SIDE_COUNT; side-- > SIDE_OLD;) {
        LIST_EACH (run, pair->sides[side]) {
            add_run(&index, *run, side);
        }
    }
    Deltas deltas = {0};
    LIST_PLAN(arena, deltas, index.groups.count);
    LIST_EACH (group, index.groups) {
        add_deltas(arena, &deltas, &index.ids, *group);
    }
    arena_drop(scratch);
    return deltas;
}
