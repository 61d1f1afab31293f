/* The cursor against libcsv's reading of the whole text, on seeded random tables. */
#include "support.h"
#include "syntax/text_rows.h"

#include <csv.h>

static const char *const cells[] = {"",        "b",        " cd ",       "é",    "\"a\"",
                                    "\"a,b\"", "\"a\nb\"", "\"a\"\"b\"", "\"\"", " \"a\" "};
static const char *const ends[] = {",", ",", ",", "\n", "\r\n", "\r", "\n\n"};

typedef struct {
    GString *rows;
    GString *row;
    bool has_text;
} Listing;

static void on_cell(void *text, size_t size, void *context)
{
    Listing *listing = context;
    g_string_append_printf(listing->row, "[%.*s]", (int)size, size > 0 ? (char *)text : "");
    listing->has_text |= size > 0;
}

static void on_row(int terminator G_GNUC_UNUSED, void *context)
{
    Listing *listing = context;
    if (listing->has_text) {
        g_string_append_printf(listing->rows, "%s\n", listing->row->str);
    }
    g_string_truncate(listing->row, 0);
    listing->has_text = false;
}

static const char *by_libcsv(const GString *text)
{
    Listing listing = {arena_string(test_arena), .row = arena_string(test_arena)};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_parse(&parser, text->str, text->len, on_cell, on_row, &listing);
    csv_fini(&parser, on_cell, on_row, &listing);
    csv_free(&parser);
    return listing.rows->str;
}

static const char *by_cursor(const GString *text)
{
    GString *rows = arena_string(test_arena);
    RowCursor *cursor = row_cursor_new(test_arena, bytes_of(text), 0, ',');
    for (const TextRow *row; (row = row_cursor_next(cursor));) {
        LIST_EACH (cell, row->cells) {
            ck_assert(cell == row->cells.items || cell->start == cell[-1].end + 1);
            ck_assert_ptr_nonnull(strchr(",\r\n", text->str[cell->end]));
            g_string_append_printf(rows, "[%.*s]", (int)cell->text.size, cell->text.data);
        }
        g_string_append_c(rows, '\n');
    }
    ck_assert_uint_eq(row_cursor_offset(cursor), text->len);
    return rows->str;
}

START_TEST(it_gives_the_rows_that_libcsv_does)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int turn = 0; turn < 2000; turn++) {
        GString *text = arena_string(test_arena);
        for (int count = g_rand_int_range(random, 1, 10); count > 0; count--) {
            g_string_append(text, cells[g_rand_int_range(random, 0, G_N_ELEMENTS(cells))]);
            if (count > 1 || turn % 2) {
                g_string_append(text, ends[g_rand_int_range(random, 0, G_N_ELEMENTS(ends))]);
            }
        }
        ck_assert_str_eq(by_cursor(text), by_libcsv(text));
    }
}

START_TEST(it_notes_gaps_and_stops_at_an_open_quote)
{
    RowCursor *cursor =
        row_cursor_new(test_arena, bytes_of_text("a\r\nb\r\n\r\nc\nd,\"e\n"), 0, ',');
    ck_assert(!row_cursor_next(cursor)->follows_gap);
    ck_assert(!row_cursor_next(cursor)->follows_gap);
    ck_assert(row_cursor_next(cursor)->follows_gap);
    ck_assert_ptr_null(row_cursor_next(cursor));
    ck_assert_uint_eq(row_cursor_offset(cursor), strlen("a\r\nb\r\n\r\nc\nd,"));
}

bool add_tests(TCase *tests)
{
    tcase_add_test(tests, it_gives_the_rows_that_libcsv_does);
    tcase_add_test(tests, it_notes_gaps_and_stops_at_an_open_quote);
    return true;
}
