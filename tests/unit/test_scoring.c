/* From statuses to scores: tallies, weights, and the tasks that subjects share. */
#include "analysis/scoring/grid.h"
#include "support_read.h"

static const char *show_tally(const Tally *tally)
{
    return arena_printf(test_arena, "%s, score %s, coverage %s", status_id(tally_status(tally)),
                        show_measure(tally_score(tally)), show_measure(tally_coverage(tally)));
}

static const struct {
    struct {
        Status status;
        double score; /* below 0 for none */
        double weight;
    } rows[3];
    const char *shown;
} tallies[] = {
    {{{STATUS_PASS, 100, 1}, {STATUS_FAIL, 0, 1}, {STATUS_NOT_RUN, -1, 1}},
     "partial, score 50, coverage 100"},
    {{{STATUS_PASS, 100, 3}, {STATUS_TIMEOUT, 0, 1}, {STATUS_BLOCKED, -1, 9}},
     "partial, score 75, coverage 100"},
    {{{STATUS_PARTIAL, 40, 1}, {STATUS_UNSUPPORTED, 0, 1}, {STATUS_NOT_APPLICABLE, -1, 1}},
     "partial, score 20, coverage 50"},
    {{{STATUS_FAIL, 0, 1}, {STATUS_FAIL, 0, 1}, {STATUS_NOT_RUN, -1, 1}},
     "fail, score 0, coverage 100"},
    {{{STATUS_NOT_RUN, -1, 1}, {STATUS_NOT_RUN, -1, 1}, {STATUS_NOT_RUN, -1, 1}},
     "not_run, score -, coverage -"},
};

START_TEST(a_score_is_the_weighted_mean_of_the_attempts)
{
    Tally tally = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(tallies[_i].rows); i++) {
        const double score = tallies[_i].rows[i].score;
        tally_add(&tally, tallies[_i].rows[i].status, score < 0 ? unmeasured() : measured(score),
                  tallies[_i].rows[i].weight);
    }
    ck_assert_str_eq(show_tally(&tally), tallies[_i].shown);
}

static const char *show_standings(const char *table, Selection selection)
{
    const Grid *grid = grid_build(test_arena, LOAD(&(ReadOptions){0}, "in.csv", table), &selection);
    Strings parts = {0};
    LIST_EACH (subject, grid->subjects) {
        LIST_PUSH(
            test_arena, parts,
            arena_printf(test_arena, "%s %s", subject->label, show_measure(subject->standing)));
    }
    return strings_join(test_arena, &parts, ", ");
}

START_TEST(subjects_with_different_tasks_stand_by_those_that_they_share)
{
    const char *table = "task,subject,status\nx,wide,pass\ny,wide,pass\nz,wide,fail\nw,wide,fail\n"
                        "x,narrow,pass\ny,narrow,fail\nx,idle,not run\n";
    ck_assert_str_eq(show_standings(table, (Selection){0}), "wide 100, narrow 50, idle -");
}

START_TEST(names_are_ordered_with_their_numbers)
{
    const char *table = "task,subject,status\nx,run-10,pass\nx,run-2,fail\nx,Run-1,pass\n";
    ck_assert_str_eq(show_standings(table, (Selection){.order = ORDER_NAME}),
                     "Run-1 100, run-2 0, run-10 100");
}

START_TEST(numbers_stand_by_their_mean_rank_each_in_its_own_direction)
{
    const char *table = "model,accuracy,latency_ms\nlow,1,900\nhigh,3,1\nmid,2,50\n";
    ck_assert_str_eq(show_standings(table, (Selection){.order = ORDER_SCORE}),
                     "high 1, mid 0.5, low 0");
    ck_assert_str_eq(show_standings(table, (Selection){0}), "low -, high -, mid -");
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_score_is_the_weighted_mean_of_the_attempts, 0,
                        G_N_ELEMENTS(tallies));
    tcase_add_test(tests, subjects_with_different_tasks_stand_by_those_that_they_share);
    tcase_add_test(tests, names_are_ordered_with_their_numbers);
    tcase_add_test(tests, numbers_stand_by_their_mean_rank_each_in_its_own_direction);
    return true;
}
