/* Medians, aggregates and mean ranks. */
#include "stats/summary.h"
#include "support_read.h"

static const struct {
    double samples[4];
    size_t count;
    const char *aggregates; /* the mean, median, geometric mean and sum */
} cases[] = {
    {{8, 1, 27}, 3, "12 8 6 36"},
    {{4, 1, 16, 4}, 4, "6.25 4 4 25"},
    {{0, 2}, 2, "1 1 - 2"},
    {{-1, -4}, 2, "-2.5 -2.5 - -5"},
    {{1e308, 1e308}, 2, "- 1e+308 1e+308 -"},
    {{0}, 0, "- - - -"},
};

START_TEST(an_aggregate_is_right_or_absent)
{
    const Numbers samples = {(double *)cases[_i].samples, .count = cases[_i].count};
    Strings shown = {0};
    for (Aggregate aggregate = AGGREGATE_MEAN; aggregate <= AGGREGATE_SUM; aggregate++) {
        LIST_PUSH(test_arena, shown, show_measure(aggregate_of(test_arena, aggregate, &samples)));
    }
    ck_assert_str_eq(strings_join(test_arena, &shown, " "), cases[_i].aggregates);
}

START_TEST(a_ratio_needs_two_measured_numbers_of_one_sign)
{
    ck_assert_str_eq(show_measure(ratio_of(measured(3), measured(2))), "1.5");
    ck_assert(!ratio_of(measured(3), measured(0)).present);
    ck_assert(!ratio_of(measured(-3), measured(2)).present);
    ck_assert(!ratio_of(unmeasured(), measured(2)).present);
}

START_TEST(a_tie_is_half_a_win_and_an_absence_no_loss)
{
    MeanRanks ranks = mean_ranks_new(test_arena, 4);
    mean_ranks_add(&ranks, (Measure[]){{true, 5}, {true, 5}, {true, 1}, {0}}, false);
    mean_ranks_add(&ranks, (Measure[]){{true, 2}, {0}, {true, 1}, {0}}, true);
    static const char *const shares[] = {"0.375", "0.75", "0.5", "-"};
    for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
        ck_assert_str_eq(show_measure(mean_ranks_share(&ranks, i)), shares[i]);
    }
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_aggregate_is_right_or_absent, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_ratio_needs_two_measured_numbers_of_one_sign);
    tcase_add_test(tests, a_tie_is_half_a_win_and_an_absence_no_loss);
    return true;
}
