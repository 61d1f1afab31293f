/* The cursor against libcsv's own split, on seeded random text. */
#include "support.h"
#include "syntax/text_rows.h"

static const char *const pieces[] = {",", ",",     "\t", "\n", "\r\n", "\"",     "\"\"",
                                     " ", "\"a\"", "b",  "cd", "é",    "\u00A0", "\r"};

static void assert_same_row(const TextRow *actual, const TextRow *expected, const char *text)
{
    ck_assert_msg(actual && actual->cells.count == expected->cells.count &&
                      actual->extent == expected->extent,
                  "%s", text);
    for (size_t i = 0; i < expected->cells.count; i++) {
        const TextCell *left = &actual->cells.items[i];
        const TextCell *right = &expected->cells.items[i];
        ck_assert_msg(text_equal(left->text, right->text) && left->start == right->start &&
                          left->end == right->end,
                      "%s", text);
    }
}

START_TEST(it_gives_the_rows_that_the_whole_split_does)
{
    GRand *random = g_rand_new_with_seed(1);
    for (int turn = 0; turn < 3000; turn++) {
        GString *text = arena_string(test_arena);
        for (int count = g_rand_int_range(random, 1, 16); count > 0; count--) {
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        }
        const char delimiter = turn % 3 ? ',' : '\t';
        const SplitText whole =
            text_rows_delimited(test_arena, bytes_of(text), delimiter, SIZE_MAX);
        RowCursor *cursor = row_cursor_new(test_arena, bytes_of(text), 0, delimiter);
        const char *shown = arena_take(test_arena, g_strescape(text->str, NULL));
        LIST_EACH (row, whole.list) {
            assert_same_row(row_cursor_next(cursor), row, shown);
        }
        ck_assert_msg(!row_cursor_next(cursor), "%s", shown);
        ck_assert_msg(row_cursor_offset(cursor) ==
                          (whole.is_unclosed ? whole.last_start : text->len),
                      "%s", shown);
    }
    g_rand_free(random);
}

bool add_tests(TCase *tests)
{
    tcase_add_test(tests, it_gives_the_rows_that_the_whole_split_does);
    return true;
}
