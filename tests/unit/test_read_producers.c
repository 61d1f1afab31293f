#include "support_read.h"

#include <string.h>

static const char *labels[] = {"old", "new"};

/* `excerpt` is sought in the results, then the times, then the diagnostics. */
static const struct {
    const char *paths;
    ReadOptions options;
    const char *excerpt;
} cases[] = {
    {"ctest.xml", {0}, "ctest: passes pass 100, fails fail 0, skips not_run, disabled not_run\n"},
    {"pytest.xml",
     {0},
     "test_area (TestCircle) pass 100, test_area (TestSquare) fail 0, test_plot not_run, "
     "test_draw error 0\ntest_area (TestCircle): 0.012\n"},
    {"hyperfine-scan.json", {0}, "sleep 0.02: 0.022427816 (0.022390124 to 0.023429444 of 3)"},
    {"hyperfine-failing.json", {0}, "of 3) fail [exit code 3]"},
    {"pytest-benchmark.json",
     {0},
     "test_sort[1000]: 2.27056e-05 (2.25744e-05 to 0.0002348062 of 3)"},
    {"pytest-benchmark.json", {.metric = "ops"}, "test_sort[1000]: 10710.988"},
    {"gbench.json", {0}, "(2.2064516e-08 to 2.3065423e-08 of 3)\nBM_gpu: - error [no GPU]"},
    {"go.txt",
     {0},
     "BenchmarkChatty (a): 4.7155e-07 (3.181e-07 to 6.25e-07 of 2)\n"
     "BenchmarkSkips: - [a_test.go:6: needs a GPU]\nBenchmarkFormat/small: 3.6985e-07"},
    {"go.txt",
     {.metric = "B/op"},
     "BenchmarkChatty (b): 5 (4 to 6 of 2)\nBenchmarkFails: - fail [b_test.go:6: no input]"},

    /* Folders and labels. */
    {"classes",
     {0},
     "classes: area (Circle) pass 100, area (Square) fail 0\narea (Square): 2 fail"},
    {"classes", {0}, "neither JUnit XML nor Go benchmarks: notes.txt, pom.xml [passed-over]"},
    {"platforms",
     {0},
     "linux: area (Circle) pass 100, area (Square) pass 100, draw pass 100\n"
     "mac: area (Square) error 0, draw pass 100"},
    {"platforms",
     {.labels = {labels, 1, 1}},
     "old: area (Circle) pass 100, area (Square) pass 100, draw pass 100, area (Square) #2"},
    {"classes ctest.xml", {.labels = {labels, 2, 2}}, "fail 0\nnew: passes pass 100"},

    /* Options. */
    {"ctest.xml", {.labels = {labels, 2, 2}}, "--label new has no subject or series to name"},
    {"ctest.xml", {.metric = "B/op"}, "--metric has no effect here"},
    {"go.txt", {.metric = "b/op"}, "the file has ns/op, B/op, allocs/op; did you mean \"B/op\"?"},
    {"go.txt", {.from = "junit"}, "this is plain text, so it cannot be read --from junit"},
    {"go.txt", {.from = "go"}, "--from takes one of source-review, run, "},
    {"gbench.json", {.from = "ctrf"}, "lacks the required key \"results\""},
};

START_TEST(output_reads_as_expected)
{
    const Dataset *dataset = load_paths(fixture_folder(), cases[_i].paths, &cases[_i].options);
    const char *all = arena_printf(test_arena, "%s\n%s\n%s", show_results(dataset),
                                   show_times(dataset), printed_diagnostics());
    ck_assert_msg(strstr(all, cases[_i].excerpt), "got:\n%s", all);
}
END_TEST

START_TEST(a_label_names_a_series)
{
    const ReadOptions options = {.labels = {labels, 2, 2}, .metric = "bytes_per_second"};
    const Timing *timing =
        load_paths(fixture_folder(), "gbench.json", &options)->reports.items[0]->timing;
    ck_assert_str_eq(timing->series.items[0].name, "old");
    ck_assert_str_eq(timing->quantity.unit, "B/s");
    ck_assert(timing->quantity.higher_is_better);
}
END_TEST

START_TEST(unlike_quantities_are_refused_only_on_one_axis)
{
    Batch batch = {0};
    LIST_PUSH(test_arena, batch.sources, source_of("a.txt", "BenchmarkA 1 2 ns/op"));
    LIST_PUSH(test_arena, batch.sources, source_of("b.txt", "BenchmarkA 1 2 B/op"));
    Loader *loader = loader_new(test_arena, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    loader_take(loader, &batch, &(ReadOptions){.wanted = PART_ANY});
    ck_assert_str_eq(printed_diagnostics(), "");
    loader_take(loader, &batch, &(ReadOptions){.wanted = PART_TIMING});
    ck_assert_ptr_nonnull(strstr(printed_diagnostics(), "b.txt: error: this measures memory "
                                                        "allocated, but a.txt measures wall time"));
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, output_reads_as_expected, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_label_names_a_series);
    tcase_add_test(tests, unlike_quantities_are_refused_only_on_one_axis);
    return true;
}
