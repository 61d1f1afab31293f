/* The fit, its groups and its intervals. tests/cli/ratings_oracle.py compares them with SciPy's. */
#include "analysis/ratings/rating.h"
#include "support.h"

#include <math.h>

// clang-format off
#define PAIRS(...) (&(Pairings){(PairVotes[]){__VA_ARGS__}, .count = sizeof(PairVotes[]){__VA_ARGS__} / sizeof(PairVotes)})
// clang-format on

START_TEST(two_subjects_differ_by_their_log_odds)
{
    const Ability *fit = bradley_terry_fit(test_arena, PAIRS({0, 1, 30, 10, 0}), 2);
    ck_assert_double_eq_tol(fit[0].value, log(3) / 2, 1e-9);
    ck_assert_double_eq_tol(fit[1].value, -log(3) / 2, 1e-9);
    ck_assert_double_eq_tol(fit[0].error, sqrt(1.0 / 30 + 1.0 / 10) / 2, 1e-9);
}

START_TEST(a_chain_of_routs_converges)
{
    Pairings chain = {0};
    for (size_t i = 0; i < 30; i++) {
        LIST_PUSH(test_arena, chain, (PairVotes){i, i + 1, 1000000000, 1, 0});
    }
    const Ability *fit = bradley_terry_fit(test_arena, &chain, 31);
    ck_assert_double_eq_tol(fit[0].value, 15 * log(1e9), 1e-6);
}

START_TEST(a_group_needs_a_way_there_and_back)
{
    /* A circle of wins, two that tied and only lost to it, and one without votes. */
    const size_t *groups = bradley_terry_groups(
        test_arena,
        PAIRS({0, 1, 1, 0, 0}, {1, 2, 1, 0, 0}, {0, 2, 0, 1, 0}, {3, 4, 0, 0, 1}, {2, 3, 5, 0, 0}),
        6);
    ck_assert(groups[0] == groups[1] && groups[1] == groups[2] && groups[3] == groups[4]);
    ck_assert(groups[0] != groups[3] && groups[5] != groups[0] && groups[5] != groups[3]);
}

enum {
    MOST_SUBJECTS = 20,
    INTERVALS = 10000
};

static const struct {
    size_t subjects;
    size_t votes; /* of each pair */
    double ties;  /* as a share of the most that the pair's chances allow */
} designs[] = {{2, 200, 0}, {7, 13, 0}, {7, 13, 0.5}, {20, 3, 0.3}, {11, 3, 0}};

/* Ties take as much from wins as from losses, so the model's abilities stay the true ones. */
static PairVotes play(GRand *random, PairVotes pair, double lead, size_t votes, double ties)
{
    const double chance = 1 / (1 + exp(-lead));
    const double tie = 2 * fmin(chance, 1 - chance) * ties;
    while (votes-- > 0) {
        const double roll = g_rand_double(random);
        ++*(roll < tie ? &pair.ties : roll < chance + tie / 2 ? &pair.wins : &pair.losses);
    }
    return pair;
}

START_TEST(intervals_cover_the_truth_93_to_97_times_in_100)
{
    const size_t count = designs[_i].subjects;
    GRand *random = g_rand_new_with_seed((guint32)_i);
    double truth[MOST_SUBJECTS] = {0};
    Strings names = {0};
    for (size_t i = 0; i < count; i++) {
        truth[i] = 2 * (double)i / (double)(count - 1) - 1;
        LIST_PUSH(test_arena, names, arena_printf(test_arena, "%zu", i));
    }
    size_t covered = 0;
    size_t tried = 0;
    for (; tried < INTERVALS; tried += count) {
        Pairings pairs = {0};
        for (size_t i = 0; i < count; i++) {
            for (size_t j = 0; j < i; j++) {
                LIST_PUSH(test_arena, pairs,
                          play(random, (PairVotes){i, .second = j}, truth[i] - truth[j],
                               designs[_i].votes, designs[_i].ties));
            }
        }
        const Rating *ratings = votes_rate(test_arena, &pairs, &names);
        for (size_t i = 0; i < count; i++) {
            const double rating = 1000 + 400 / log(10) * truth[i];
            covered +=
                ratings[i].interval.low.value <= rating && rating <= ratings[i].interval.high.value;
        }
    }
    g_rand_free(random);
    ck_assert_double_eq_tol((double)covered / (double)tried, 0.95, 0.02);
}

bool add_tests(TCase *tests)
{
    tcase_add_test(tests, two_subjects_differ_by_their_log_odds);
    tcase_add_test(tests, a_chain_of_routs_converges);
    tcase_add_test(tests, a_group_needs_a_way_there_and_back);
    tcase_add_loop_test(tests, intervals_cover_the_truth_93_to_97_times_in_100, 0,
                        G_N_ELEMENTS(designs));
    return true;
}
