/* The U test against the printed tables of critical values, and against counting by brute force. */
#include "stats/mann_whitney.h"
#include "support.h"

#include <math.h>

/* The greatest U that is significant, two-sided, as statistics textbooks tabulate it. */
static const struct {
    size_t left;
    size_t right;
    double level;
    size_t u;
} critical[] = {
    {4, 4, 0.05, 0},    {3, 5, 0.05, 0},     {2, 8, 0.05, 0},     {5, 5, 0.05, 2},
    {6, 6, 0.05, 5},    {7, 7, 0.05, 8},     {8, 8, 0.05, 13},    {9, 9, 0.05, 17},
    {10, 10, 0.05, 23}, {5, 10, 0.05, 8},    {12, 12, 0.05, 37},  {15, 15, 0.05, 64},
    {10, 20, 0.05, 55}, {20, 20, 0.05, 127}, {30, 30, 0.05, 317}, {5, 5, 0.01, 0},
    {8, 8, 0.01, 7},    {10, 10, 0.01, 16},  {15, 15, 0.01, 51},  {20, 20, 0.01, 105},
};

/* Of samples without ties, in which a left one beats a right one `u` times. */
static double p_of_u(size_t left_count, size_t right_count, size_t u)
{
    Numbers left = {0};
    Numbers right = {0};
    for (size_t i = 0; i < right_count; i++) {
        LIST_PUSH(test_arena, right, (double)i + 1);
    }
    for (size_t i = 0; i < left_count; i++) {
        const size_t beaten = MIN(u, right_count);
        u -= beaten;
        LIST_PUSH(test_arena, left, (double)beaten + (double)(i + 1) / 1000);
    }
    const double p = mann_whitney_p(&left, &right);
    ck_assert_double_eq_tol(mann_whitney_p(&right, &left), p, 1e-12);
    return p;
}

START_TEST(significance_ends_at_the_critical_value)
{
    const size_t u = critical[_i].u;
    ck_assert_double_le(p_of_u(critical[_i].left, critical[_i].right, u), critical[_i].level);
    ck_assert_double_gt(p_of_u(critical[_i].left, critical[_i].right, u + 1), critical[_i].level);
}

START_TEST(too_few_samples_cannot_tell)
{
    ck_assert(mann_whitney_can_tell(4, 4) && mann_whitney_can_tell(5, 3));
    ck_assert(mann_whitney_can_tell(2, 8) && mann_whitney_can_tell(5000, 5000));
    ck_assert(!mann_whitney_can_tell(3, 4) && !mann_whitney_can_tell(7, 2));
    ck_assert(!mann_whitney_can_tell(1, 1000) && !mann_whitney_can_tell(0, 9));
}

/* Twice the U of the values whose bits are set. */
static int twice_u(const double *values, unsigned count, unsigned chosen)
{
    int u = 0;
    for (unsigned i = 0; i < count; i++) {
        for (unsigned j = 0; j < count; j++) {
            u += (chosen >> i & 1) && !(chosen >> j & 1) ? 1 + COMPARE(values[i], values[j]) : 0;
        }
    }
    return u;
}

START_TEST(ties_give_what_every_split_of_the_samples_gives)
{
    double values[12];
    GRand *random = g_rand_new_with_seed((guint32)_i);
    const unsigned count = (unsigned)g_rand_int_range(random, 4, G_N_ELEMENTS(values) + 1);
    const unsigned left = (unsigned)g_rand_int_range(random, 1, (gint32)count);
    for (unsigned i = 0; i < count; i++) {
        values[i] = g_rand_int_range(random, 0, 4) + (i < left);
    }
    g_rand_free(random);

    const int observed = twice_u(values, count, (1U << left) - 1);
    double splits = 0;
    double at_most = 0;
    double at_least = 0;
    for (unsigned chosen = 0; chosen < 1U << count; chosen++) {
        if ((unsigned)__builtin_popcount(chosen) == left) {
            splits++;
            at_most += twice_u(values, count, chosen) <= observed;
            at_least += twice_u(values, count, chosen) >= observed;
        }
    }
    ck_assert_double_eq_tol(mann_whitney_p(&(Numbers){values, .count = left},
                                           &(Numbers){values + left, .count = count - left}),
                            fmin(2 * fmin(at_most, at_least) / splits, 1), 1e-12);
}

START_TEST(many_samples_follow_the_normal_curve)
{
    /* z = (1800 - 1400 - 0.5) / sqrt(60 * 60 * 121 / 12) = 2.0968 */
    ck_assert_double_eq_tol(p_of_u(60, 60, 1400), 0.0360, 0.0001);

    /* Two values only: z = (450 - 300 - 0.5) / sqrt(75 * (61 - 53940 / 3540)) = 2.5518 */
    Numbers left = {0};
    Numbers right = {0};
    Numbers same = {0};
    for (int i = 0; i < 30; i++) {
        LIST_PUSH(test_arena, left, i < 10);
        LIST_PUSH(test_arena, right, i < 20);
        LIST_PUSH(test_arena, same, 7);
    }
    ck_assert_double_eq_tol(mann_whitney_p(&left, &right), 0.0107, 0.0001);
    ck_assert_double_eq(mann_whitney_p(&same, &same), 1);
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, significance_ends_at_the_critical_value, 0, G_N_ELEMENTS(critical));
    tcase_add_test(tests, too_few_samples_cannot_tell);
    tcase_add_loop_test(tests, ties_give_what_every_split_of_the_samples_gives, 0, 20);
    tcase_add_test(tests, many_samples_follow_the_normal_curve);
    return true;
}
