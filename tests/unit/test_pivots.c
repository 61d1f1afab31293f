/* The dataset as a matrix, as timings and as a leaderboard. */
#include "analysis/scoring/matrix_pivot.h"
#include "support_read.h"

#include <string.h>

static const char *show_matrix(const Dataset *dataset, const Selection *selection)
{
    const Matrix *matrix =
        matrix_build(test_arena, grid_build(test_arena, dataset, selection), selection);
    GString *text = arena_string(test_arena);
    for (size_t row = 0; row < matrix_rows(matrix)->count; row++) {
        g_string_append_printf(text, "%s%s:", row > 0 ? "\n" : "",
                               matrix_rows(matrix)->items[row].id);
        for (size_t column = 0; column < matrix_columns(matrix)->count; column++) {
            g_string_append_printf(text, " %s",
                                   show_measure(matrix_cell(matrix, row, column)->outcome.value));
        }
    }
    return text->str;
}

#define STATUSES                                                                                   \
    "task,category,subject,status\nx,io,a,pass\ny,io,a,fail\nz,net,a,pass\ny,io,b,pass\nx,io,b,"   \
    "pass\n"
#define METRICS                                                                                    \
    "model,task,metric,value\nA,read,acc,0.3\nA,read,ppl,38\nB,read,ppl,4\nB,read,acc,0.7\n"
#define GO "BenchmarkSlow 1 9 ns/op 1 B/op\nBenchmarkFast 1 2 ns/op\nBenchmarkFast 1 4 ns/op\n"
#define TASKS "task,model,score\nx,a,1\ny,a,4\nz,a,99\nx,b,2\ny,b,8\n"

static const struct {
    const char *text;
    ReadOptions options;
    Selection selection;
    const char *(*show)(const Dataset *dataset, const Selection *selection);
    const char *shown;
} cases[] = {
    {STATUSES, {0}, {.order = ORDER_NAME}, show_matrix, "x: 100 100\ny: 0 100\nz: 100 -"},
    {STATUSES, {0}, {.only = ONLY_FAILURES}, show_matrix, "y: 100 0"},
    {STATUSES, {0}, {.group = true, .transpose = true}, show_matrix, "b: 100 -\na: 50 100"},
    {METRICS, {0}, {0}, show_matrix, "A: 0.3 38\nB: 0.7 4"},
    {METRICS, {.metrics = WORDS("ppl")}, {0}, show_matrix, "A: 38\nB: 4"},

    {GO,
     {0},
     {0},
     show_timing_pivot,
     "BenchmarkSlow: 9e-09\nBenchmarkFast: 3e-09 (2e-09 to 4e-09 of 2)"},
    {GO,
     {.metrics = WORDS("B/op", "ns/op")},
     {.top = 1},
     show_timing_pivot,
     "BenchmarkSlow: 1 | 9e-09"},
    {GO,
     {.metrics = WORDS("all")},
     {.order = ORDER_SCORE, .top = 1},
     show_timing_pivot,
     "BenchmarkFast: 3e-09 (2e-09 to 4e-09 of 2) | -"},
    {"benchmark,time_ms\nparse,100\nparse,300\n",
     {0},
     {0},
     show_timing_pivot,
     "parse: 0.2 (0.1 to 0.3 of 2)"},
    {"benchmark,subject,value,unit\nx,a,900,ms\nx,b,1.5,s\n",
     {0},
     {0},
     show_timing_pivot,
     "x: 0.9 | 1.5"},

    {"model,score,cost\ndear,10,50\ncheap,90,\n",
     {.values = WORDS("score", "cost")},
     {0},
     show_leaderboard,
     "cheap 90 -, dear 10 50"},
    {"model,latency (ms)\nslow,90\nidle,\nfast,10\n",
     {0},
     {0},
     show_leaderboard,
     "fast 10, slow 90, idle -"},
    {"model,latency\nslow,90\nfast,10\n",
     {.higher_is_better = true},
     {.top = 1},
     show_leaderboard,
     "slow 90"},
    {TASKS, {0}, {.aggregate = AGGREGATE_MEAN}, show_leaderboard, "b 5, a 2.5"},
    {TASKS, {0}, {.aggregate = AGGREGATE_GEOMEAN}, show_leaderboard, "b 4, a 2"},
    {TASKS,
     {.better = WORDS("score=lower")},
     {.aggregate = AGGREGATE_SUM},
     show_leaderboard,
     "a 5, b 10"},
    {"model,x,y,z\na,1,2,9\nb,3,4,5\n",
     {0},
     {.aggregate = AGGREGATE_MEDIAN},
     show_leaderboard,
     "b 4, a 2"},
};

START_TEST(each_pivot_holds_what_was_selected)
{
    const Dataset *dataset = LOAD(&cases[_i].options, "in", cases[_i].text);
    ck_assert_str_eq(cases[_i].show(dataset, &cases[_i].selection), cases[_i].shown);
    ck_assert_str_eq(printed_diagnostics(), "");
}

static const struct {
    const char *text;
    Aggregate aggregate;
    const char *cause;
} refused[] = {
    {"m,x,y\na,1,2\n", AGGREGATE_NONE, "choose one with --value: \"x\", \"y\""},
    {"m,accuracy,cost\na,1,2\n", AGGREGATE_MEAN, "differ in unit or direction"},
    {"m,x,y\na,0,2\n", AGGREGATE_GEOMEAN, "so it has no geometric mean"},
    {"m,x,y\na,1,\nb,,2\n", AGGREGATE_SUM, "no task was measured for every subject"},
};

START_TEST(a_ranking_that_would_mislead_is_refused)
{
    const Dataset *dataset = LOAD(&(ReadOptions){0}, "in", refused[_i].text);
    ck_assert_str_eq(show_leaderboard(dataset, &(Selection){.aggregate = refused[_i].aggregate}),
                     "");
    ck_assert_msg(strstr(printed_diagnostics(), refused[_i].cause), "%s", printed_diagnostics());
}

static const struct {
    const char *name;
    const char *inferred; /* the direction, how it is known, and any unit */
} metrics[] = {
    {"time_ms", "lower unit ms"},        {"latency (ms)", "lower unit ms"},
    {"peak MiB", "lower unit MiB"},      {"tokens_per_second", "higher unit"},
    {"errors/s", "lower unit"},          {"B/op", "lower unit B"},
    {"error rate", "lower name"},        {"hit rate", "higher name"},
    {"FooRate", "higher guess"},         {"Hallucination Rate", "lower name"},
    {"crash_rate", "lower name"},        {"false positives", "lower name"},
    {"FalseNegativeRate", "lower name"}, {"timeouts", "lower name"},
    {"defect rate (%)", "lower name"},   {"attack success rate", "lower name"},
    {"win rate", "higher name"},         {"crash-free rate", "higher guess"},
    {"bugs found", "higher guess"},      {"hallucination score", "higher guess"},
    {"accuracy loss", "lower name"},     {"time_min", "lower name"},
    {"Params (B)", "higher guess"},      {"zorp", "higher guess"},
};

START_TEST(a_direction_comes_from_the_unit_or_else_the_name)
{
    static const char *const bases[] = {"stated", "unit", "name", "guess"};
    const Metric metric = metric_infer(metrics[_i].name, NULL, BETTER_HIGHER);
    const char *words[] = {direction_id(metric.better), bases[metric.basis], metric_unit(&metric)};
    ck_assert_str_eq(strings_join(test_arena, &STRINGS_OF(words), " "), metrics[_i].inferred);
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_pivot_holds_what_was_selected, 0, G_N_ELEMENTS(cases));
    tcase_add_loop_test(tests, a_ranking_that_would_mislead_is_refused, 0, G_N_ELEMENTS(refused));
    tcase_add_loop_test(tests, a_direction_comes_from_the_unit_or_else_the_name, 0,
                        G_N_ELEMENTS(metrics));
    return true;
}
