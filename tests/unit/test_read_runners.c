/* Real runners' output, against the counts that each printed. */
#include "analysis/scoring/grid.h"
#include "support_read.h"

#include <string.h>

static const struct {
    const char *file;
    const char *counts;
    const char *warning;
} reports[] = {
    {"pytest-pass.xml", "1 pass", NULL},
    /* "3 failed, 2 passed, 1 skipped, 1 xfailed, 2 errors": each error is in the teardown of one of
       those. */
    {"pytest-fail.xml", "1 pass, 2 fail, 2 error, 2 not_run", NULL},
    /* The same seven tests, of which one now passes on its second attempt. */
    {"pytest-reruns.xml", "2 pass, 1 fail, 2 error, 2 not_run", NULL},
    {"pytest7-reruns.xml", "2 pass, 1 fail, 2 error, 2 not_run", NULL},
    {"pytest-crash.xml", "1 error", NULL},
    {"ctest-pass.xml", "1 pass", NULL},
    {"ctest-fail.xml", "1 pass, 1 fail", NULL},
    /* "6 tests failed out of 8", which counts a skip but not a disabled test. */
    {"ctest-crash.xml", "1 pass, 3 fail, 3 error, 2 not_run", NULL},
    {"node-pass.xml", "1 pass", NULL},
    /* "pass 3, fail 2, cancelled 2, skipped 1, todo 1". A test with subtests is in no case. */
    {"node-fail.xml", "3 pass, 3 fail, 1 error, 2 not_run", "counts 1 failure that no test shows"},
    {"node-crash.xml", "1 pass, 1 fail", NULL},
};

static const Dataset *load_runner(const char *file)
{
    return load_paths(arena_printf(test_arena, "%s/../runners", fixture_folder()), file,
                      &(ReadOptions){0});
}

START_TEST(counts_agree_with_the_runner_s)
{
    ck_assert_str_eq(strchr(show_counts(load_runner(reports[_i].file)), ' ') + 1,
                     reports[_i].counts);
    const char *warning = reports[_i].warning;
    ck_assert_msg(warning ? strstr(printed_diagnostics(), warning) != NULL
                          : !*printed_diagnostics(),
                  "%s", printed_diagnostics());
}

START_TEST(only_a_pass_after_a_rerun_is_flaky)
{
    const Grid *grid = grid_build(test_arena, load_runner("pytest-reruns.xml"), &(Selection){0});
    for (size_t row = 0; row < grid->rows.count; row++) {
        ck_assert_int_eq(grid_outcome(grid, grid->subjects.items, row).is_flaky,
                         text_equal(grid->rows.items[row].task->id, "test_flaky"));
    }
}

static const struct {
    const char *file;
    const char *times;
} logs[] = {
    {"go-pass.txt", "BenchmarkOk: *"},
    {"go-fail.txt", "BenchmarkOk: 1.9e-08\nBenchmarkFails: - fail [x_test.go:8: no input]"},
    {"go-crash.txt",
     "shop/a: - error [[build failed]]\nBenchmarkOk (b): 8.21e-08\nshop/b: - error [panic: boom]\n"
     "BenchmarkOk (c): 3.184e-06\nBenchmarkExits: - error [the package failed while this "
     "ran]\nshop/d: - error [[build failed]]"},
};

START_TEST(each_package_that_fails_has_a_row_to_show_for_it)
{
    const char *times = show_times(load_runner(logs[_i].file));
    ck_assert_msg(g_pattern_match_simple(logs[_i].times, times), "%s", times);
    ck_assert_str_eq(printed_diagnostics(), "");
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, counts_agree_with_the_runner_s, 0, G_N_ELEMENTS(reports));
    tcase_add_test(tests, only_a_pass_after_a_rerun_is_flaky);
    tcase_add_loop_test(tests, each_package_that_fails_has_a_row_to_show_for_it, 0,
                        G_N_ELEMENTS(logs));
    return true;
}
