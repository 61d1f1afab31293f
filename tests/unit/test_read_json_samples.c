/* The shared samples of records, harnesses and evaluations. */
#include "support_read.h"

#include <math.h>
#include <string.h>

/* The answers that come with the shared samples, which are read in place. */
static const struct {
    const char *file;
    ReadOptions options;
    const char *subject; /* NULL for the first */
    const char *task;    /* NULL for the subject's share of passes */
    const char *metric;
    double value;
    size_t count; /* of the report's results */
} samples[] = {
    {"tools/benchmarkdotnet.json",
     {0},
     NULL,
     "BenchmarkDotNet.Samples.Memory.AllocEmptyList",
     "Median",
     77.418125e-9,
     2},
    {"tools/bmf.json", {0}, NULL, "tests::benchmark_a", "latency", 3247e-9, 3},
    {"tools/custom-bigger.json",
     {0},
     NULL,
     "My Custom Bigger Is Better Benchmark - Throughput",
     "req/s",
     70,
     2},
    {"tools/custom-smaller.json",
     {0},
     NULL,
     "My Custom Smaller Is Better Benchmark - CPU Load",
     "Percent",
     50,
     2},
    {"tools/jmh.json",
     {0},
     NULL,
     "com.github.caffeine.caffeine.cache.ComputeBenchmark.compute_sameKey",
     "thrpt",
     152520132.344,
     6},
    {"tools/julia.json", {0}, NULL, "fib/10", "time", 246.038462e-9, 2},
    {"tools/vitest.json", {0}, NULL, "fib(10)", "time", 750e-6, 4},
    {"evals/aider-polyglot.yml",
     {.name = "model", .values = WORDS("pass_rate_2")},
     "gpt-5 (high)",
     "pass_rate_2",
     "pass_rate_2",
     88,
     69},
    {"evals/swe-bench-instances.json",
     {.records = "/*/*", .name = "key1", .task = "key2", .status = "resolved"},
     "sonnet-4-5",
     NULL,
     NULL,
     0.706,
     2000},
    {"evals/swe-bench-verified.csv", {.status = "resolved"}, NULL, NULL, NULL, 0.744, 3000},
    {"evals/swe-bench-report.json", {0}, NULL, NULL, NULL, 1, 1},
    {"evals/lm-eval-pythia-12b.json",
     {0},
     "EleutherAI/pythia-v1.1-12b",
     "lambada_openai",
     "acc",
     0.7046,
     87},
    {"evals/lm-eval-pythia-160m.json", {0}, NULL, "lambada_openai", "acc", 0.32835, 87},
    {"evals/lm-eval-0.4.json", {0}, NULL, "math_rephrased_full", "exact_match", 0.0004, 2},
    {"evals/lm-eval-0.4.json", {0}, NULL, "math_perturbed_full", "exact_match", 0, 2},
    {"evals/inspect-arc.json", {0}, "ollama/qwen2.5:0.5b", NULL, NULL, 1.0 / 3, 3},
    {"evals/promptfoo.json", {0}, "openai:gpt-4o-mini", NULL, NULL, 1, 8},
    {"evals/mteb-banking77.json", {0}, NULL, "Banking77Classification", "main_score", 0.800422, 1},
    {"evals/autocad-live-harness.json",
     {.records = "/checks", .task = "name", .status = "status"},
     NULL,
     NULL,
     NULL,
     1,
     13},
};

/* NaN if it has no such value. */
static double find_answer(const Run *run, const char *task, const char *metric)
{
    size_t passes = 0;
    LIST_EACH (result, run->results) {
        passes += result->status == STATUS_PASS;
        VALUES_EACH (value, result) {
            if (text_equal(result->task->id, task) && text_equal(value->metric->id, metric)) {
                return value->estimate.present ? value->estimate.value : NAN;
            }
        }
    }
    return task ? NAN : (double)passes / (double)run->results.count;
}

START_TEST(a_shared_sample_gives_its_answer)
{
    const char *path = arena_take(test_arena, sample_path(samples[_i].file));
    const Dataset *dataset = load_paths("/", path, &samples[_i].options);
    ck_assert_msg(diagnostics_errors(test_diagnostics) == 0, "%s", printed_diagnostics());
    const Report *report = dataset->reports.items[0];
    const Run *wanted = report->runs.items[0];
    size_t count = 0;
    LIST_EACH (run, report->runs) {
        count += report_has_metric_tasks(report) ? 1 : (*run)->results.count;
        wanted = text_equal((*run)->subject, samples[_i].subject) ? *run : wanted;
    }
    ck_assert_uint_eq(count, samples[_i].count);
    ck_assert_str_eq(wanted->subject, samples[_i].subject ? samples[_i].subject : wanted->subject);
    const double answer = find_answer(wanted, samples[_i].task, samples[_i].metric);
    ck_assert_msg(fabs(answer - samples[_i].value) <= 1e-4 * samples[_i].value, "%s gives %g", path,
                  answer);
}
END_TEST

/* A long file is cut at some fifty of its lines. */
static void cut_at_lines(const char *path, const ReadOptions *options)
{
    const Source *whole = source_read(test_arena, path, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    const size_t step = whole->text.size > 12000 ? whole->text.size / 50 : 1;
    for (size_t size = 1; size < whole->text.size; size += step) {
        size += strcspn(whole->text.data + size, "\n");
        Arena *arena = arena_new();
        Diagnostics *diagnostics = diagnostics_new(arena);
        const Source *cut = source_decode(
            arena, path, (Bytes){arena_strndup(arena, whole->text.data, size), size}, diagnostics);
        Loader loader = loader_new(arena, SOURCE_DEFAULT_LIMIT, diagnostics);
        const Dataset *dataset =
            cut ? load_unsanitized(&loader, &(Batch){.sources = {&cut, .count = 1}}, options)
                : NULL;
        ck_assert_msg((dataset && dataset->reports.count == 1) !=
                          (diagnostics_errors(diagnostics) > 0),
                      "%s, cut at %zu", path, size);
        arena_drop(arena);
    }
}

START_TEST(a_cut_sample_gives_a_result_or_an_error)
{
    cut_at_lines(arena_take(test_arena, sample_path(samples[_i].file)), &samples[_i].options);
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_shared_sample_gives_its_answer, 0, G_N_ELEMENTS(samples));
    tcase_add_loop_test(tests, a_cut_sample_gives_a_result_or_an_error, 0, G_N_ELEMENTS(samples));
    g_autofree char *folder = sample_path("evals");
    return folder != NULL;
}
