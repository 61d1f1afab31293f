#include "support.h"
#include "syntax/markers.h"

#include <string.h>

#define OPEN "<!-- proofsheet:a -->"
#define CLOSE "<!-- /proofsheet -->"
#define PAIR OPEN "\n" CLOSE "\n"

static const struct {
    const char *text;
    size_t regions;
    size_t errors;
} documents[] = {
    {PAIR PAIR, 2, 0},
    {"x " OPEN CLOSE " y " OPEN CLOSE, 2, 0},
    {"```\n" PAIR "```\n" PAIR, 1, 0},
    {"````md\n```\n" PAIR "```\n````\n", 0, 0},
    {"~~~\r\n" OPEN "\r\n```\r\n~~~\r\n" PAIR, 1, 0},
    {"- ```\n  " OPEN "\n  ```\n", 0, 0},
    {"> ```\n> " OPEN "\n> ```\n", 0, 0},
    {"```code``` and text\n" PAIR, 1, 0},
    {"Write `" OPEN "` or ``" CLOSE "``.\n", 0, 0},
    {"A lone ` " OPEN CLOSE, 1, 0},
    {"\\" OPEN "\n", 0, 0},
    {"Text\n\n    " OPEN "\n\n    " OPEN "\n", 0, 0},
    {"<div>\n    " OPEN "\n    " CLOSE "\n</div>\n", 1, 0},
    {"<div>\n    " OPEN "\n\n|x|\n\n" CLOSE "\n    " OPEN CLOSE "\n", 2, 0},
    {"A span `over\nlines " OPEN "`\n", 0, 0},
    {"> ```\n\n" PAIR, 1, 0},
    {"1. Item\n\n    " OPEN "\n\n    " CLOSE "\n", 1, 0},
    {OPEN "\nmine\n```\n" CLOSE "\n```\n", 0, 1},
    {OPEN "\n" PAIR, 1, 1},
    {CLOSE, 0, 1},
    {"<!--> <!---> <!-- other -->", 0, 0},
};

static const struct {
    const char *text;
    Insert insert;
    const char *expected;
} fillings[] = {
    {PAIR, {"<a>\n  <b>\n", .is_html = true}, "\n<a>\n  <b>\n"},
    {OPEN CLOSE, {"<a>\n  <b>\n", .is_html = true}, "<a><b>"},
    {OPEN CLOSE "\r\n", {"|x|\n", .is_html = false}, "\r\n\r\n|x|\r\n\r\n"},
    {"- " OPEN "\n  " CLOSE, {"|x|\n", .is_html = false}, "\n\n  |x|\n\n  "},
    {"<div>\n    " OPEN CLOSE, {"|x|\n", .is_html = false}, "\n\n|x|\n\n"},
    {"> " OPEN "\n> " CLOSE, {"|x|\n", .is_html = false}, "\n>\n> |x|\n>\n> "},
};

static const Source *source_of(const char *text)
{
    return source_decode(test_arena, "README.md", (Bytes){text, strlen(text)}, test_diagnostics);
}

START_TEST(markers_count_except_in_code)
{
    const Regions regions =
        markers_find(test_arena, source_of(documents[_i].text), test_diagnostics);
    ck_assert_uint_eq(regions.count, documents[_i].regions);
    ck_assert_uint_eq(diagnostics_errors(test_diagnostics), documents[_i].errors);
}

START_TEST(an_insert_follows_its_marker)
{
    const Source *source = source_of(fillings[_i].text);
    const Regions regions = markers_find(test_arena, source, test_diagnostics);
    ck_assert_uint_eq(regions.count, 1);
    ck_assert_str_eq(markers_fit(test_arena, source, regions.items, fillings[_i].insert),
                     fillings[_i].expected);
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, markers_count_except_in_code, 0, G_N_ELEMENTS(documents));
    tcase_add_loop_test(tests, an_insert_follows_its_marker, 0, G_N_ELEMENTS(fillings));
    return true;
}
