#include "support_read.h"

#include "analysis/scoring/grid.h"
#include "sanitize/sanitize.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *file;
    const char *counts;
} runs[] = {
    {"arena/results.jsonl", "gpt-5: 12 pass, 8 fail\nclaude-opus-4-6: 18 pass, 2 fail\n"
                            "gemini-2.5-flash: 14 pass, 6 fail"},
    {"arena/outage.jsonl", "model-a: 1 pass, 1 fail, 1 timeout, 1 environment_blocked\n"
                           "model-b: 1 not_run, 2 environment_blocked"},
    {"junit/ctest.xml", "ctest: 3 pass, 1 fail, 1 not_run"},
    {"junit/jest-junit.xml", "jest-junit: 1 pass, 4 fail, 1 not_run"},
    {"junit/pytest-fail.xml", "pytest-fail: 3 pass, 1 fail, 1 not_run"},
    {"junit/surefire-pulsar.xml", "surefire-pulsar: 793 pass, 1 fail, 14 not_run"},
    {"ctrf/github-test-reporter.json", "github-test-reporter: 5 pass, 2 fail, 3 not_run"},
    {"cleanroom/reject.json", "reject: 11 pass, 1 fail, 1 not_run, 16 not_applicable"},
    {"cleanroom/drift.json", "drift: 11 pass, 1 fail, 13 not_applicable"},
};

static const struct {
    const char *files;
    size_t workloads;
    const char *excerpt;
} timings[] = {
    {"hyperfine/bencher-two.json", 2, "sleep 0.1: 0.106525"},
    {"hyperfine/bencher-two.json", 2, "sleep 0.2: 0.2086615"},
    {"gbench/ml-kem-aggregates.json", 9,
     "keygen: 1.8487898e-05 (1.8472527e-05 to 1.8963301e-05 of 10)"},
    {"gbench/scope_plot-repetitions.json", 31, " of 5)"},
    {"gbench/google-test1_run1.json", 14, "BM_NotBadTimeUnit: 0.4\n"},
    {"gbench/scope_plot-error-excerpt.json", 17, "manual_time: - error [UM/Prefetch"},
    {"gobench/benchfail.txt", 3,
     "BenchmarkError: - fail [bench_test.go:6: error message]\n"
     "BenchmarkFatal: - fail [bench_test.go:10: fatal message]\nBenchmarkSkip: - ["},
    {"gobench/gha-fiber-duplicates.txt", 4, "BenchmarkUnmarshalitem (csrf): 4.36e-09"},
    {"pytest-benchmark/gha-several-units.json", 4, "test_sleep_2: 2.0051248 ("},
    {"junit/surefire-pulsar.xml", 808, "testVersionStrings #2: 0.017 fail"},
    {"hard/nested-junit.xml", 3, "slow: 14029.255\nquick: 0.16 fail\nlater: -"},
    {"hard/units-old.json hard/units-new.json", 1, "BM_parse: 0.00101 | 0.00099"},
};

static const char *const folders[] = {"arena",   "cleanroom", "junit",
                                      "ctrf",    "hyperfine", "gbench",
                                      "gobench", "csv",       "pytest-benchmark"};

static const Dataset *load_valid(const char *files, const ReadOptions *options)
{
    const Dataset *dataset = load_paths(arena_take(test_arena, sample_path("")), files, options);
    ck_assert_str_eq(printed_diagnostics(), "");
    return dataset;
}

static Runs load_runs(const char *files)
{
    return dataset_runs(test_arena, load_valid(files, &(ReadOptions){0}), run_suits_grid);
}

START_TEST(statuses_are_counted)
{
    ck_assert_str_eq(show_counts(load_valid(runs[_i].file, &(ReadOptions){0})), runs[_i].counts);
}
END_TEST

START_TEST(times_are_read)
{
    const Dataset *dataset = load_valid(timings[_i].files, &(ReadOptions){0});
    ck_assert_uint_eq(dataset->reports.items[0]->runs.items[0]->results.count,
                      timings[_i].workloads);
    ck_assert_ptr_nonnull(strstr(show_times(dataset), timings[_i].excerpt));
}
END_TEST

START_TEST(audits_have_verdicts)
{
    const Runs audits = load_runs("cleanroom");
    static const Verdict by_name[] = {VERDICT_REJECT, VERDICT_ERROR, VERDICT_PASS, VERDICT_REJECT};
    ck_assert_uint_eq(audits.count, G_N_ELEMENTS(by_name));
    for (size_t i = 0; i < G_N_ELEMENTS(by_name); i++) {
        ck_assert_int_eq(audits.items[i]->verdict, by_name[i]);
    }
}
END_TEST

START_TEST(arena_passes_fall_into_tiers)
{
    static const char *const expected[] = {"5430", "5553", "5441"};
    const Runs models = load_runs("arena/results.jsonl");
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        char passes[] = "0000";
        LIST_EACH (result, models.items[i]->results) {
            if (result->status == STATUS_PASS) {
                passes[task_text(result->task, TASK_CATEGORY)[strlen("tier ")] - '1']++;
            }
        }
        ck_assert_str_eq(passes, expected[i]);
    }
}
END_TEST

START_TEST(an_outage_is_no_score)
{
    const Runs models = load_runs("arena/outage.jsonl");
    const Grid *grid = grid_of_runs(test_arena, &models, NULL, &(Selection){.order = ORDER_GIVEN});
    const Subject *subjects = grid->subjects.items;
    ck_assert(fabs(tally_score(&subjects[0].tally).value - 33.33) < 0.005);
    ck_assert(!tally_score(&subjects[1].tally).present);
    ck_assert_uint_eq(subjects[1].tally.counts[STATUS_NOT_RUN], 2);
}
END_TEST

START_TEST(empty_cells_are_not_zeros)
{
    const Runs subjects = load_runs("csv/obsscaling-agent.csv");
    size_t empty = 0;
    size_t zeros = 0;
    LIST_EACH (run, subjects) {
        LIST_EACH (result, (*run)->results) {
            const Outcome outcome = result_outcome(result, result_values(result)->metric);
            empty += outcome.status == STATUS_NOT_RUN;
            zeros += outcome.value.present && outcome.value.value == 0;
        }
    }
    ck_assert_uint_eq(subjects.count, 27);
    ck_assert_uint_eq(empty, 365);
    ck_assert_uint_eq(zeros, 48);
    ck_assert_str_eq(show_results(load_valid("hard/semicolons.csv", &(ReadOptions){0})),
                     "alpha: Reading 81.5, Maths 0, Code not_run\n"
                     "beta: Reading not_run, Maths 12.25, Code 40");
}
END_TEST

START_TEST(a_leaderboard_has_intervals)
{
    const ReadOptions options = {.low = "rating_q025", .high = "rating_q975"};
    ck_assert(g_str_has_prefix(show_ranking(load_valid("csv/arena-hard.csv", &options)),
                               "gpt-4-turbo-2024-04-09 82.63 (80.75 to 84.6), "));
}
END_TEST

static const Source *sanitized(const Source *source)
{
    const Sanitizer *sanitizer = sanitizer_new(test_arena, &(SanitizeOptions){0},
                                               &(Sources){&source, 1, 1}, test_diagnostics);
    ck_assert_ptr_nonnull(sanitizer);
    return source_decode(test_arena, source->name, sanitize_source(sanitizer, source),
                         test_diagnostics);
}

/* Messages may lose a path. */
static const char *show_all(const Dataset *dataset)
{
    GRegex *message =
        arena_adopt(test_arena, g_regex_new(" \\[.*", 0, 0, NULL), (GDestroyNotify)g_regex_unref);
    const char *times = show_times(dataset);
    return arena_printf(
        test_arena, "%s\n%s", show_results(dataset),
        arena_take(test_arena, g_regex_replace(message, times, -1, 0, "", 0, NULL)));
}

START_TEST(sanitizing_changes_no_result)
{
    const char *folder = arena_take(test_arena, sample_path(folders[_i]));
    Loader loader = loader_new(test_arena, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    const Batch batch = batch_read(&loader, &(Strings){&folder, 1, 1}, &(ReadOptions){0});
    ck_assert_uint_gt(batch.sources.count, 1);
    LIST_EACH (source, batch.sources) {
        const Source *clean = sanitized(*source);
        ck_assert(bytes_equal(sanitized(clean)->raw, clean->raw));
        ck_assert_msg(!strstr(clean->text.data, "Users/sample") &&
                          !strstr(clean->text.data, "Users\\sample"),
                      "%s still has a home folder", clean->name);
        ck_assert_msg(text_equal(show_all(load_source(clean, &(ReadOptions){0})),
                                 show_all(load_source(*source, &(ReadOptions){0}))),
                      "%s reads differently", clean->name);
    }
    ck_assert_str_eq(printed_diagnostics(), "");
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, statuses_are_counted, 0, G_N_ELEMENTS(runs));
    tcase_add_loop_test(tests, times_are_read, 0, G_N_ELEMENTS(timings));
    tcase_add_test(tests, audits_have_verdicts);
    tcase_add_test(tests, arena_passes_fall_into_tiers);
    tcase_add_test(tests, an_outage_is_no_score);
    tcase_add_test(tests, empty_cells_are_not_zeros);
    tcase_add_test(tests, a_leaderboard_has_intervals);
    tcase_add_loop_test(tests, sanitizing_changes_no_result, 0, G_N_ELEMENTS(folders));
    return !text_is_empty(g_getenv("SAMPLES"));
}
