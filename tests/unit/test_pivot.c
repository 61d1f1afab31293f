/* The one join: which results meet in a cell, and in which order the rows come. */
#include "model/pivot.h"
#include "support_read.h"

static bool is_any(const Run *run G_GNUC_UNUSED)
{
    return true;
}

static Runs runs_of(const Dataset *dataset)
{
    return dataset_runs(test_arena, dataset, is_any);
}

/* Each run in a column of its own. */
static PivotKeys side_by_side(const Runs *runs)
{
    PivotKeys keys = {0};
    for (size_t i = 0; i < runs->count; i++) {
        LIST_PUSH(test_arena, keys.runs, (PivotRun){runs->items[i], .column = i});
    }
    return keys;
}

/* "x: pass+fail -" is a row whose first cell has two results, and whose second has none. */
static const char *show(const PivotKeys *keys, size_t columns)
{
    const Pivot *pivot = pivot_build(test_arena, keys);
    Strings lines = {0};
    for (size_t row = 0; row < pivot->rows.count; row++) {
        GString *line = arena_string(test_arena);
        g_string_printf(line, "%s:", pivot->rows.items[row].task->id);
        for (size_t column = 0; column < columns; column++) {
            const Cell cell = pivot_cell(pivot, row, column);
            g_string_append(line, cell.count > 0 ? "" : " -");
            LIST_EACH (entry, cell) {
                g_string_append_printf(line, "%c%s", entry == cell.items ? ' ' : '+',
                                       status_id(cell_result(&cell, entry)->status));
            }
        }
        LIST_PUSH(test_arena, lines, line->str);
    }
    return strings_join(test_arena, &lines, "\n");
}

#define HEADER "task,subject,status\n"
#define TWO_SUBJECTS HEADER "y,a,pass\nx,a,fail\nz,b,error\nx,b,pass\ny,b,timeout\n"

static Runs load_runs(const char *text)
{
    return runs_of(LOAD(&(ReadOptions){0}, "a.csv", text));
}

START_TEST(results_meet_by_task_whatever_their_order)
{
    const Runs runs = load_runs(TWO_SUBJECTS);
    const PivotKeys keys = side_by_side(&runs);
    ck_assert_str_eq(show(&keys, 3), "y: pass timeout -\nx: fail pass -\nz: - error -");
}
END_TEST

START_TEST(the_fullest_run_can_order_the_rows)
{
    const Runs runs = load_runs(TWO_SUBJECTS);
    PivotKeys keys = side_by_side(&runs);
    keys.is_fullest_first = true;
    ck_assert_str_eq(show(&keys, 2), "z: - error\nx: fail pass\ny: pass timeout");
}
END_TEST

START_TEST(runs_of_one_column_are_repeats)
{
    const Runs runs = load_runs(TWO_SUBJECTS);
    PivotKeys keys = {0};
    pivot_add_column(test_arena, &keys.runs, &runs, 1);
    ck_assert_str_eq(show(&keys, 2), "y: - pass+timeout\nx: - fail+pass\nz: - error");
}
END_TEST

START_TEST(sections_share_no_row)
{
    const Runs runs = load_runs(TWO_SUBJECTS);
    PivotKeys keys = side_by_side(&runs);
    keys.runs.items[1].section = 1;
    ck_assert_str_eq(show(&keys, 2), "y: pass -\nx: fail -\nz: - error\nx: - pass\ny: - timeout");
}
END_TEST

START_TEST(a_run_can_be_one_row)
{
    const Runs runs = load_runs(TWO_SUBJECTS);
    PivotKeys keys = side_by_side(&runs);
    keys.runs.items[1].row_id = "x";
    ck_assert_str_eq(show(&keys, 2), "y: pass -\nx: fail error+pass+timeout");
}
END_TEST

START_TEST(a_repeated_test_is_a_row_or_part_of_its_group)
{
    const Runs runs = runs_of(LOAD(
        &(ReadOptions){0}, "a.xml",
        "<testsuite><testcase name=`t`/><testcase name=`t`><failure/></testcase></testsuite>"));
    PivotKeys keys = side_by_side(&runs);
    ck_assert_str_eq(show(&keys, 1), "t: pass\nt #2: fail");
    keys.rows = ROWS_BY_GROUP;
    ck_assert_str_eq(show(&keys, 1), "t: pass+fail");
}
END_TEST

START_TEST(a_task_list_gives_its_rows_first_even_if_nobody_ran_them)
{
    const Dataset *dataset =
        LOAD(&(ReadOptions){0}, "list.csv", HEADER "w,l,pass\nx,l,pass\n", "a.csv", TWO_SUBJECTS);
    const Runs all = runs_of(dataset);
    PivotKeys keys = side_by_side(&(Runs){all.items + 1, .count = 1});
    keys.task_list = dataset->reports.items[0];
    ck_assert_str_eq(show(&keys, 1), "w: -\nx: fail\ny: pass");
}
END_TEST

START_TEST(runs_that_were_loaded_apart_meet_by_id)
{
    Runs runs = load_runs(HEADER "x,a,pass\ny,a,fail\n");
    const Runs others = load_runs(HEADER "z,b,pass\ny,b,error\n");
    LIST_PUSH(test_arena, runs, others.items[0]);
    const PivotKeys keys = side_by_side(&runs);
    ck_assert_str_eq(show(&keys, 2), "x: pass -\ny: fail error\nz: - pass");
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_test(tests, results_meet_by_task_whatever_their_order);
    tcase_add_test(tests, the_fullest_run_can_order_the_rows);
    tcase_add_test(tests, runs_of_one_column_are_repeats);
    tcase_add_test(tests, sections_share_no_row);
    tcase_add_test(tests, a_run_can_be_one_row);
    tcase_add_test(tests, a_repeated_test_is_a_row_or_part_of_its_group);
    tcase_add_test(tests, a_task_list_gives_its_rows_first_even_if_nobody_ran_them);
    tcase_add_test(tests, runs_that_were_loaded_apart_meet_by_id);
    return true;
}
