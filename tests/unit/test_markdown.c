/* Names that GitHub would take for something else. */
#include "output/markdown.h"
#include "support.h"

static const char *const cases[][2] = {
    {"create_lines_2k (v1.0)", "create_lines_2k (v1.0)"},
    {"_a_ __b__ *c* ~d~", "\\_a\\_ \\_\\_b\\_\\_ \\*c\\* \\~d\\~"},
    {"a|b \\| `c`", "a\\|b &#92;\\| &#96;c&#96;"},
    {"<img src=x> &amp;", "&lt;img src=x&gt; &amp;amp;"},
    {"![a](b) [^1]", "!\\[a\\](b) \\[^1\\]"},
    {"one\ntwo", "one two"},
    {"ask @name, a@example.com", "ask `@name,` `a@example.com`"},
    {"https://example.com/a|b WWW.example.com", "`https://example.com/a`\\|b `WWW.example.com`"},
    {"fixes #12 GH-3 :tada: $x$ C#", "fixes `#12` `GH-3` `:tada:` `$x$` C\\#"},
    {"`@a`", "&#96;`@a`&#96;"},
    {"- item", "\\- item"},
    {"12. item", "12\\. item"},
    {"    # code", "\\# code"},
    {"> quote", "&gt; quote"},
    {"2026", "2026"},
};

START_TEST(markup_stays_text)
{
    ck_assert_str_eq(markdown_paragraph(test_arena, cases[_i][0]), cases[_i][1]);
}

START_TEST(a_value_stays_text_in_markdown_and_in_html)
{
    ck_assert_str_eq(markdown_or_html(test_arena, "-$1,024.5 µs (94%)"), "-$1,024.5 µs (94%)");
    ck_assert_str_eq(markdown_or_html(test_arena, "<b>*a*\n`|` --> @x"),
                     "&#60;b&#62;&#42;a&#42; &#96;&#124;&#96; --&#62; &#64;x");
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, markup_stays_text, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_value_stays_text_in_markdown_and_in_html);
    return true;
}
