/* What each pair of results is called. */
#include "analysis/compare/delta.h"
#include "support.h"

// clang-format off
#define SCORED(status, score) {STATUS_##status, .runs = 1, .value = {true, score}}
#define NUMBER(value) SCORED(MEASURED, value)
#define BARE(name) {.status = STATUS_##name}
// clang-format on

static const struct {
    DeltaSide before;
    DeltaSide after;
    const char *change;
} scores[] = {
    {SCORED(FAIL, 0), SCORED(PASS, 100), "repaired"},
    {SCORED(TIMEOUT, 0), SCORED(PASS, 100), "repaired"},
    {SCORED(UNSUPPORTED, 0), SCORED(PASS, 100), "new_capability"},
    {SCORED(UNSUPPORTED, 0), SCORED(PARTIAL, 40), "new_capability"},
    {SCORED(FAIL, 0), SCORED(PARTIAL, 40), "improved"},
    {SCORED(PARTIAL, 60), SCORED(PARTIAL, 59.5), "regressed"},
    {SCORED(PASS, 100), SCORED(PASS, 90), "regressed"},
    {SCORED(PASS, 80), SCORED(PARTIAL, 80), "regressed"},
    {SCORED(PASS, 100), SCORED(UNSUPPORTED, 0), "regressed"},
    {BARE(PARTIAL), SCORED(FAIL, 0), "regressed"},
    {SCORED(FAIL, 0), SCORED(ERROR, 0), "unchanged"},
    {BARE(NOT_RUN), BARE(BLOCKED), "unchanged"},
    {BARE(NOT_RUN), SCORED(PASS, 100), "newly_measured"},
    {BARE(BLOCKED), SCORED(FAIL, 0), "newly_measured"},
    {SCORED(PASS, 100), BARE(NOT_RUN), "no_longer_measured"},
    {SCORED(FAIL, 0), BARE(BLOCKED), "no_longer_measured"},
};

START_TEST(scores_are_judged_by_status_then_by_value)
{
    Delta delta = {.sides = {scores[_i].before, scores[_i].after}};
    delta_judge_score(&delta);
    ck_assert_str_eq(change_id(delta.change), scores[_i].change);
    ck_assert(!delta.ratio.present);
}

static const struct {
    DeltaSide before;
    DeltaSide after;
    const char *verdicts; /* where lower is better, where higher is, and the ratio */
} numbers[] = {
    {NUMBER(0.1), NUMBER(0.11), "unchanged unchanged 1.1"},
    {NUMBER(1), NUMBER(0.9), "unchanged unchanged 0.9"},
    {NUMBER(1), NUMBER(1.1001), "regressed improved 1.1001"},
    {NUMBER(2), NUMBER(1), "improved regressed 0.5"},
    {NUMBER(0), NUMBER(0), "unchanged unchanged 1"},
    {NUMBER(0), NUMBER(3), "regressed improved -"},
    {NUMBER(3), NUMBER(0), "improved regressed 0"},
    {NUMBER(-3), NUMBER(-5), "improved regressed -"},
    {NUMBER(9), SCORED(FAIL, 1), "regressed regressed -"},
    {BARE(ERROR), NUMBER(9), "repaired repaired -"},
    {SCORED(FAIL, 1), SCORED(FAIL, 9), "unchanged unchanged -"},
    {NUMBER(1), BARE(NOT_RUN), "no_longer_measured no_longer_measured -"},
};

START_TEST(numbers_are_judged_in_their_own_direction)
{
    Delta lower = {.sides = {numbers[_i].before, numbers[_i].after}, .threshold = 0.1};
    Delta higher = lower;
    delta_judge_number(&lower, BETTER_LOWER);
    delta_judge_number(&higher, BETTER_HIGHER);
    const char *ratio = lower.ratio.present ? text_from_number(test_arena, lower.ratio.value) : "-";
    ck_assert_str_eq(arena_printf(test_arena, "%s %s %s", change_id(lower.change),
                                  change_id(higher.change), ratio),
                     numbers[_i].verdicts);
}

START_TEST(a_difference_that_is_not_significant_is_unconfirmed)
{
    Delta noisy = {.sides = {NUMBER(1), NUMBER(2)}, .p = measured(0.056), .threshold = 0.1};
    Delta clear = {.sides = {NUMBER(1), NUMBER(2)}, .p = measured(0.032), .threshold = 0.1};
    delta_judge_number(&noisy, BETTER_LOWER);
    delta_judge_number(&clear, BETTER_LOWER);
    ck_assert(noisy.change == CHANGE_UNCONFIRMED && noisy.is_worse);
    ck_assert(clear.change == CHANGE_REGRESSED);
}

START_TEST(a_significant_difference_below_the_threshold_is_within_it)
{
    Delta clear = {.sides = {NUMBER(1), NUMBER(1.05)}, .p = measured(0.008), .threshold = 0.1};
    Delta noisy = {.sides = {NUMBER(1), NUMBER(1.05)}, .p = measured(0.4), .threshold = 0.1};
    delta_judge_number(&clear, BETTER_LOWER);
    delta_judge_number(&noisy, BETTER_LOWER);
    ck_assert(clear.change == CHANGE_UNCHANGED && clear.is_within_threshold);
    ck_assert(noisy.change == CHANGE_UNCHANGED && !noisy.is_within_threshold);
}

bool add_tests(TCase *tests)
{
    tcase_add_test(tests, a_significant_difference_below_the_threshold_is_within_it);
    tcase_add_loop_test(tests, scores_are_judged_by_status_then_by_value, 0, G_N_ELEMENTS(scores));
    tcase_add_loop_test(tests, numbers_are_judged_in_their_own_direction, 0, G_N_ELEMENTS(numbers));
    tcase_add_test(tests, a_difference_that_is_not_significant_is_unconfirmed);
    return true;
}
