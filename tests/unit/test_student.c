/* The distributions and tests, against what SciPy 1.10 computes. */
#include "stats/distributions.h"
#include "stats/noise.h"
#include "support.h"

#include <math.h>

#define ASSERT_CLOSE(actual, expected)                                                             \
    ck_assert_double_eq_tol(actual, expected, fabs(expected) * 1e-8)

// clang-format off
#define NUMBERS(...) ((Numbers){(double[]){__VA_ARGS__}, .count = sizeof(double[]){__VA_ARGS__} / sizeof(double)})
// clang-format on

/* special.betainc */
static const struct {
    double a, b, x, value;
} betas[] = {
    {0.5, 0.5, 0.3, 0.369010119565545},
    {2, 3, 0.4, 0.5248},
    {3, 98, 0.01, 0.0793732022521803},
    {50, 0.5, 0.99, 0.317304397874196},
    {372, 129, 0.7, 0.0168952301944321},
    {50000, 0.5, 0.9999, 0.00156501976222888},
    {1, 1, 0.25, 0.25},
    {2, 3, 1, 1},
};

START_TEST(the_incomplete_beta_function)
{
    ASSERT_CLOSE(incomplete_beta(betas[_i].a, betas[_i].b, betas[_i].x), betas[_i].value);
    ck_assert_double_eq(incomplete_beta(betas[_i].a, betas[_i].b, 0), 0);
}

/* Twice stats.t.sf, or stats.norm.sf */
static const struct {
    double t, freedom, p;
} tails[] = {
    {0.3, 1, 0.814452841844515},         {12.7, 1, 0.0500243276893442},
    {2.5, 2.7, 0.0970794144429347},      {4, 9, 0.00311042831038585},
    {3.6, 83.2, 0.000539697258046838},   {9, 30, 5.01483191614788e-10},
    {2, 100000, 0.0455029634575064},     {1.96, INFINITY, 0.0499957902964409},
    {5, INFINITY, 5.73303143758387e-07},
};

START_TEST(student_s_t_both_ways)
{
    ASSERT_CLOSE(student_p(tails[_i].t, tails[_i].freedom), tails[_i].p);
    ASSERT_CLOSE(student_p(-tails[_i].t, tails[_i].freedom), tails[_i].p);
    ASSERT_CLOSE(student_critical(tails[_i].p, tails[_i].freedom), tails[_i].t);
}

static LogRatio ratio_of_samples(Numbers before, Numbers after)
{
    const LogMean means[] = {log_mean_of_samples(&before), log_mean_of_samples(&after)};
    return log_ratio_of(&means[0], &means[1]);
}

/* stats.ttest_ind of the logarithms, with equal_var=False and trim=0.2 */
START_TEST(yuen_s_test)
{
    const LogRatio trimmed = ratio_of_samples(NUMBERS(102, 98, 101, 97, 250, 100, 99, 103, 96, 104),
                                              NUMBERS(118, 111, 125, 109, 121, 116, 114));
    ASSERT_CLOSE(trimmed.value, 0.14314549665);
    ASSERT_CLOSE(log_ratio_p(&trimmed), 0.00057788806702);
    ASSERT_CLOSE(log_ratio_margin(&trimmed, 0.05), 0.055679889625);

    const LogRatio whole = ratio_of_samples(NUMBERS(102, 98, 101), NUMBERS(118, 111, 125, 109));
    ASSERT_CLOSE(whole.value, 0.141615508395);
    ASSERT_CLOSE(log_ratio_p(&whole), 0.0144894453123);
    ASSERT_CLOSE(log_ratio_margin(&whole, 0.05), 0.0942972916404);
}

/* stats.ttest_ind_from_stats, with variances of log1p((deviation / median)²) π / 2 */
START_TEST(welch_s_test_of_summaries)
{
    const LogMean means[] = {log_mean_of_summary(100, 8, 9), log_mean_of_summary(120, 15, 12)};
    const LogRatio ratio = log_ratio_of(&means[0], &means[1]);
    ASSERT_CLOSE(log_ratio_p(&ratio), 0.00426884290142);
}

START_TEST(pooled_runs_have_the_mean_and_variance_of_all_their_samples)
{
    LogMean runs[] = {log_mean_of_samples(&NUMBERS(100, 104, 98)),
                      log_mean_of_samples(&NUMBERS(110)),
                      log_mean_of_samples(&NUMBERS(120, 113, 117))};
    const LogMean all = log_mean_pooled(&(LogMeans){runs, .count = G_N_ELEMENTS(runs)});
    ASSERT_CLOSE(all.value, 4.68743748941);
    ASSERT_CLOSE(all.variance.value, 0.00608059276162);
    ck_assert_double_eq(all.variance.freedom, 6);
}

START_TEST(only_a_zero_that_is_trimmed_away_leaves_a_logarithm)
{
    ck_assert_double_eq(log_mean_of_samples(&NUMBERS(0, 1, 2)).count, 0);
    ck_assert_double_eq(log_mean_of_summary(-1, 1, 5).count, 0);
    const LogMean trimmed = log_mean_of_samples(&NUMBERS(3, 0, 3, 3, 3));
    ASSERT_CLOSE(trimmed.value, log(3));
    ck_assert_double_eq(trimmed.variance.value, 0);
}

START_TEST(benjamini_and_hochberg_s_adjustment)
{
    static const double adjusted[] = {0.06, 0.006, 0.9, 0.036, 0.06, 0.36};
    Numbers p_values = NUMBERS(0.04, 0.001, 0.9, 0.012, 0.04, 0.3);
    false_discovery_adjust(&p_values);
    for (size_t i = 0; i < p_values.count; i++) {
        ASSERT_CLOSE(p_values.items[i], adjusted[i]);
    }
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_incomplete_beta_function, 0, G_N_ELEMENTS(betas));
    tcase_add_loop_test(tests, student_s_t_both_ways, 0, G_N_ELEMENTS(tails));
    tcase_add_test(tests, yuen_s_test);
    tcase_add_test(tests, welch_s_test_of_summaries);
    tcase_add_test(tests, pooled_runs_have_the_mean_and_variance_of_all_their_samples);
    tcase_add_test(tests, only_a_zero_that_is_trimmed_away_leaves_a_logarithm);
    tcase_add_test(tests, benjamini_and_hochberg_s_adjustment);
    return true;
}
