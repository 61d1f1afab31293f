/* What is compared with what: by name and by metric, never by position. */
#include "analysis/compare/comparison.h"
#include "support_read.h"

static const char *show_diffs(Diffs diffs)
{
    Strings parts = {0};
    LIST_EACH (diff, diffs) {
        LIST_EACH (delta, diff->deltas) {
            const char *words[] = {diff->pair->subject, delta->id,
                                   diff->kind == DIFF_OF_TIMES ? delta->metric->id : NULL,
                                   change_id(delta->change)};
            LIST_PUSH(test_arena, parts, strings_join(test_arena, &STRINGS_OF(words), " "));
        }
    }
    return strings_join(test_arena, &parts, ", ");
}

static const Comparison *compare(const char *before, const char *after, const ReadOptions *options,
                                 Selection selection)
{
    return comparison_build(test_arena, LOAD(options, "old", before, "new", after), &selection,
                            test_diagnostics);
}

#define LEAN "BenchmarkA 1 12 ns/op 512 B/op\n"
#define HEAVY "BenchmarkA 1 12 ns/op 51200 B/op\n"

static const struct {
    const char *before;
    const char *after;
    ReadOptions options;
    const char *shown;
} cases[] = {
    {"task,subject,status\nx,a,pass\nx,b,fail\n",
     "task,subject,status\nx,b,fail\nx,a,pass\n",
     {0},
     "a x unchanged, b x unchanged"},
    {"task,subject,status\nx,v1,pass\n", "task,subject,status\nx,v2,fail\n", {0}, "x regressed"},
    {"task,subject,status\nx,a,pass\nx,b,pass\n",
     "task,subject,status\nx,a,pass\nx,c,pass\n",
     {0},
     "a x unchanged, b x no_longer_measured, c x newly_measured"},
    {"m,acc,ppl\nm,0.3,38\n",
     "m,ppl,acc\nm,4,0.7\n",
     {.better = WORDS("ppl=lower")},
     "acc improved, ppl improved"},
    {"benchmark,time_ms\nparse,100\nlink,200\n",
     "benchmark,time_ms\nlink,200\nparse,300\n",
     {0},
     "parse: time_ms regressed, link: time_ms unchanged"},
    {LEAN, HEAVY, {0}, "BenchmarkA ns/op unchanged, BenchmarkA B/op regressed"},
    {LEAN, HEAVY, {.metrics = WORDS("ns/op")}, "BenchmarkA ns/op unchanged"},
    {LEAN, "BenchmarkA 1 12 ns/op\n", {0}, "BenchmarkA ns/op unchanged"},
    {LEAN,
     HEAVY,
     {.metrics = WORDS("all")},
     "BenchmarkA ns/op unchanged, BenchmarkA B/op regressed"},
    {LEAN,
     "BenchmarkA 1 12 ns/op\n",
     {.metrics = WORDS("all")},
     "BenchmarkA ns/op unchanged, BenchmarkA B/op no_longer_measured"},
};

START_TEST(results_meet_their_like)
{
    const Comparison *comparison =
        compare(cases[_i].before, cases[_i].after, &cases[_i].options, (Selection){0});
    ck_assert_str_eq(printed_diagnostics(), "");
    ck_assert_str_eq(show_diffs(comparison->diffs), cases[_i].shown);
}

START_TEST(a_metric_s_own_threshold_wins_in_any_order)
{
    MetricThreshold thresholds[] = {{"B/op", 200}, {NULL, 0}};
    const Comparison *comparison = compare(LEAN, "BenchmarkA 1 12.1 ns/op 51200 B/op\n",
                                           &(ReadOptions){.metrics = WORDS("all")},
                                           (Selection){.criteria.thresholds = {thresholds, 2, 2}});
    ck_assert_str_eq(show_diffs(comparison->diffs),
                     "BenchmarkA ns/op unconfirmed, BenchmarkA B/op unchanged");
}

START_TEST(the_metrics_that_were_not_chosen_can_be_compared_too)
{
    const Comparison *comparison =
        compare(LEAN, HEAVY, &(ReadOptions){.metrics = WORDS("ns/op")}, (Selection){0});
    ck_assert_str_eq(show_diffs(comparison->others), "BenchmarkA B/op regressed");
}

START_TEST(the_geometric_mean_is_of_the_ratios_that_exist)
{
    const Comparison *comparison =
        compare("BenchmarkA 1 1 ns/op\nBenchmarkB 1 1 ns/op\nBenchmarkC 1 1 ns/op\n",
                "BenchmarkA 1 2 ns/op\nBenchmarkB 1 8 ns/op\n", &(ReadOptions){0}, (Selection){0});
    size_t count = 0;
    ck_assert_str_eq(show_measure(diff_geometric_mean(test_arena, comparison->diffs.items, &count)),
                     "4");
    ck_assert_uint_eq(count, 2);
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, results_meet_their_like, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_metric_s_own_threshold_wins_in_any_order);
    tcase_add_test(tests, the_metrics_that_were_not_chosen_can_be_compared_too);
    tcase_add_test(tests, the_geometric_mean_is_of_the_ratios_that_exist);
    return true;
}
