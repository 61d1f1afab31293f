/* Inputs that are large enough to cross the blocks and checkpoints by which places are found. */
#include "support_read.h"

#include <string.h>

enum {
    ROWS = 5000
};

/* Each row has one fault, at the column given. */
static const struct {
    const char *head;
    const char *row;
    const char *tail;
    size_t column;
} faulty[] = {
    {"{`schema_version`: `perf/1.0`, `backend`: `b`, `workloads`: [\n",
     "{`workload_id`: `é`, `wall_ms`: -1},\n", "{`workload_id`: `a`, `wall_ms`: 1}]}", 33},
    {"{`model_id`: `m`, `prompt_id`: `p`}\r\n", "{`model_id`: 1, `prompt_id`: `p`}\r\n", "", 14},
    {"<testsuite>\n", "  <testcase name=`é` time=`soon`/>\n", "</testsuite>", 3},
    {"goos: linux\r", "BenchmarkA x ns/op\r", "", 1},
};

static const char *repeated(const char *head, const char *row, size_t count, const char *tail)
{
    GString *text = g_string_append(arena_string(test_arena), head);
    for (size_t i = 0; i < count; i++) {
        g_string_append(text, row);
    }
    return g_string_append(text, tail)->str;
}

START_TEST(each_of_many_faults_has_its_place)
{
    test_diagnostics->limit = ROWS;
    const char *text = repeated(faulty[_i].head, faulty[_i].row, ROWS, faulty[_i].tail);
    load_source(source_of("in", text), &(ReadOptions){0});
    ck_assert_uint_eq(test_diagnostics->kept.count, ROWS);
    size_t line = 2;
    LIST_EACH (diagnostic, test_diagnostics->kept) {
        ck_assert_uint_eq(diagnostic->position.line, line++);
        ck_assert_uint_eq(diagnostic->position.column, faulty[_i].column);
    }
}
END_TEST

START_TEST(long_suite_names_are_cut_but_stay_apart)
{
    const char *start = repeated("<testsuite name=`", "s", ROWS, "");
    const char *text = arena_printf(test_arena,
                                    "<testsuites>%s1`><testcase name=`a`/></testsuite>"
                                    "%s2`><testcase name=`b`/></testsuite></testsuites>",
                                    start, start);
    const Dataset *dataset = load_source(source_of("in", text), &(ReadOptions){0});
    const Result *results = dataset->reports.items[0]->runs.items[0]->results.items;
    ck_assert_uint_lt(strlen(task_text(results[0].task, TASK_CATEGORY)), ROWS / 10);
    ck_assert_str_ne(task_text(results[0].task, TASK_CATEGORY),
                     task_text(results[1].task, TASK_CATEGORY));
}
END_TEST

START_TEST(a_review_of_too_many_cells_is_refused)
{
    Strings rubric = {0};
    Strings projects = {0};
    for (size_t i = 0; i < ROWS; i++) {
        LIST_PUSH(test_arena, rubric,
                  arena_printf(test_arena, "{`category`: `%zu`, `weight`: 0.02}", i));
        LIST_PUSH(test_arena, projects,
                  arena_printf(test_arena,
                               "{`repository`: `a/%zu`, `score`: 1, `evidence_grade`: `A`}", i));
    }
    const char *text = arena_printf(
        test_arena,
        "{`schema_version`: `1.0`, `reviewed_at`: `2025-03-14`, `evidence_boundary`: `x`, "
        "`rubric`: [%s], `projects`: [%s]}",
        strings_join(test_arena, &rubric, ","), strings_join(test_arena, &projects, ","));
    load_source(source_of("in", text), &(ReadOptions){0});
    ck_assert_ptr_nonnull(strstr(printed_diagnostics(), "more than 10000000 cells"));
}
END_TEST

START_TEST(a_result_takes_about_250_bytes)
{
    enum {
        SUBJECTS = 100,
        TASKS = 500,
        MOST_BYTES = 250
    };
    GString *text = g_string_append(arena_string(test_arena), "task,subject,time_ms\n");
    for (int i = 0; i < SUBJECTS * TASKS; i++) {
        g_string_append_printf(text, "task number %d,subject %d,%d\n", i / SUBJECTS, i % SUBJECTS,
                               i);
    }
    const Source *source = source_of("in.csv", text->str);
    const size_t before = arena_size(test_arena);
    const Dataset *dataset = load_source(source, &(ReadOptions){0});
    ck_assert_uint_eq(dataset->reports.items[0]->runs.items[0]->results.count, TASKS);
    ck_assert_uint_le((arena_size(test_arena) - before) / ((size_t)SUBJECTS * TASKS), MOST_BYTES);
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_test(tests, a_result_takes_about_250_bytes);
    tcase_add_loop_test(tests, each_of_many_faults_has_its_place, 0, G_N_ELEMENTS(faulty));
    tcase_add_test(tests, long_suite_names_are_cut_but_stay_apart);
    tcase_add_test(tests, a_review_of_too_many_cells_is_refused);
    return true;
}
