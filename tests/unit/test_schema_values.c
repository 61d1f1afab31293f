/* The fine points of numbers, patterns and formats, which the required suite leaves out. */
#include "test_schema.h"

#include "validate/format.h"
#include "validate/pattern.h"

static Bytes bytes(const char *text)
{
    return (Bytes){text, strlen(text)};
}

static const struct {
    const char *schema;
    const char *valid;
    const char *invalid;
} verdicts[] = {
    {"{'type': 'integer'}", "95.0", "95.5"},
    {"{'maximum': 9007199254740992.0}", "9007199254740992", "9007199254740993"},
    {"{'exclusiveMinimum': 9223372036854775807}", "9223372036854775808", "9223372036854775807"},
    {"{'minimum': -0.5}", "0", "-1"},
    {"{'const': 9007199254740993}", "9007199254740993", "9007199254740992.0"},
    {"{'multipleOf': 0.01}", "19.99", "19.991"},
    {"{'multipleOf': 0.1}", "0.3", "0.30000000000000004"},
    {"{'multipleOf': 1e-300}", "1e308", "1e-301"},
    {"{'multipleOf': 3}", "3e300", "1e300"},
    {"{'multipleOf': 2}", "-9223372036854775808", "9223372036854775807"},
    {"{'maxLength': 2}", "'\\u0000😀'", "'\\u0000ab'"},
    {"{'pattern': '^a\\u0000b$'}", "'a\\u0000b'", "'a'"},
    {"{'format': 'date'}", "'2024-01-01'", "'2024-01-01\\u0000'"},
    {"{'uniqueItems': true}", "['a\\u0000b', 'a\\u0000c']", "[0, -0.0]"},
    {"{'uniqueItems': true}", "[[1, 2], [2, 1]]", "[{'a': 1, 'b': 2}, {'b': 2.0, 'a': 1}]"},
};

START_TEST(values_are_compared_exactly)
{
    const Schema *schema = compile_text(verdicts[_i].schema);
    ck_assert(accepts(schema, verdicts[_i].valid));
    ck_assert(!accepts(schema, verdicts[_i].invalid));
}
END_TEST

static const struct {
    const char *source;
    const char *matched;
    const char *unmatched;
} patterns[] = {
    {"^abc$", "abc", "abc\n"},
    {"^\\d$", "7", "٧"},
    {"^\\w\\b", "aé", "é"},
    {"^\\s+$", "\v\u00A0\uFEFF\u2029", "\xC2\x85"},
    {"^[\\Sx]$", "é", "\u2003"},
    {"^[^\\S]$", "\u3000", "a"},
    {"^.$", "😀", "\u2028"},
    {"^.$", "\xC2\x85", "\r"},
    {"^\\u00e9\\u{1F600}\\x41$", "é😀A", "e😀A"},
    {"^[\\uD83D\\uDE00-\\uD83D\\uDE02]$", "😁", "😃"},
    {"^[^\\uD800-\\uDFFF]$", "😁", "ab"},
    {"^\\cj\\v$", "\n\v", "\n\n"},
    {"^[^]$|a[]", "\n", "ab"},
    {"^\\p{Letter}\\P{Letter}$", "π1", "ππ"},
    {"^\\p{gc=Decimal_Number}\\p{Script=Greek}$", "٧π", "7p"},
    {"^[[:alpha:]]$", "a]", "b"},
    {"^[\\w-.]+$", "a-b.c", "a,b"},
    {"^[+-]?[a\\-z]$", "--", "b"},
    {"^a{,2}b{1,2}?$", "a{,2}bb", "aab"},
    {"^(?:(a)|b)\\1$", "b", "a"},
    {"^(?<x>.)\\k<x>(?<!b)$", "aa", "bb"},
    {".*b", "a\nb", "a"},
};

START_TEST(patterns_mean_what_ecma_262_says)
{
    const char *fault;
    const Pattern *pattern = pattern_compile(test_arena, bytes(patterns[_i].source), &fault);
    ck_assert_msg(pattern, "%s", fault);
    Matcher *matcher = matcher_new(test_arena);
    ck_assert_int_eq(matcher_search(matcher, pattern, bytes(patterns[_i].matched)), MATCH_FOUND);
    ck_assert_int_eq(matcher_search(matcher, pattern, bytes(patterns[_i].unmatched)), MATCH_NONE);
}
END_TEST

static const char *const invalid_patterns[] = {
    "(",    "[a",    "[a-",         "a\\",  "\\Z",  "a++",           "(?i)a", "(*ANY)a", "(?P<a>b)",
    "\\u1", "\\u{}", "\\u{110000}", "\\pL", "\\p{", "\\p{Nonsense}", "\\01",  "\\1",     "[z-a]",
};

START_TEST(other_dialects_of_pattern_are_refused)
{
    ck_assert(!pattern_is_valid(bytes(invalid_patterns[_i])));
}
END_TEST

enum {
    MOST_EXAMPLES = 7
};

static const struct {
    const char *name;
    const char *valid[MOST_EXAMPLES];
    const char *invalid[MOST_EXAMPLES];
} formats[] = {
    {"date",
     {"2024-02-29", "2000-02-29", "0000-01-01"},
     {"1900-02-29", "2024-04-31", "2024-00-01", "2024-1-01", "2024-01-01T", ""}},
    {"time",
     {"13:45:00Z", "13:45:00.25+05:30", "23:59:60z", "15:59:60-08:00", "00:29:60+00:30"},
     {"13:45:00", "24:00:00Z", "22:59:60Z", "13:45:00.Z", "13:45:00+24:00"}},
    {"date-time", {"2024-02-29t13:45:00Z"}, {"2024-02-29 13:45:00Z", "2024-02-29T13:45:00"}},
    {"duration",
     {"P1Y2M3DT4H5M6S", "PT36H", "P2W", "P1M"},
     {"P", "PT", "P1DT", "P1Y2W", "P2D1Y", "P1H"}},
    {"hostname", {"a", "1a.example-x.com"}, {"", "-a", "a-", "a..b", "a_b", "a."}},
    {"ipv4", {"0.0.0.0", "192.0.2.255"}, {"1.2.3", "1.2.3.256", "01.2.3.4", "1.2.3.4.5"}},
    {"ipv6", {"::", "2001:db8::1", "::ffff:192.0.2.1"}, {"1::2::3", "12345::", "fe80::1%a", ""}},
    {"email",
     {"a.b+c@example.com", "\"a @\\\"b\"@example.com", "a@[192.0.2.1]", "a@[IPv6:::1]"},
     {"a", ".a@example.com", "a..b@example.com", "a@b=c", "\"a", "\"a\\"}},
    {"uri",
     {"https://u:p@example.com:8/a%20b?c=d/?#e", "urn:a:b", "x://[2001:db8::1]/", "file:///a"},
     {"/a", "1a:b", "x://a b", "x://a:b/", "x:%2", "x:é", "x:a#b#c"}},
    {"uri-reference", {"", "../a:b", "#a", "//example.com", "x:y"}, {"a\\b", ":a", "a[1]"}},
    {"uuid", {"123E4567-e89b-12d3-a456-426614174000"}, {"123e4567e89b12d3a456426614174000"}},
    {"json-pointer", {"", "/", "/a~0~1/é"}, {"a", "/~", "/~2", "#/a"}},
    {"relative-json-pointer", {"0", "10/a", "1#"}, {"", "01", "/a", "0##"}},
    {"regex", {"^a+$"}, {"^(a"}},
};

START_TEST(formats_follow_their_grammars)
{
    const StringFormat *format = string_format_lookup(formats[_i].name);
    for (size_t i = 0; i < MOST_EXAMPLES; i++) {
        const char *valid = formats[_i].valid[i];
        const char *invalid = formats[_i].invalid[i];
        ck_assert_msg(!valid || string_format_accepts(format, bytes(valid)), "%s", valid);
        ck_assert_msg(!invalid || !string_format_accepts(format, bytes(invalid)), "%s", invalid);
    }
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, values_are_compared_exactly, 0, G_N_ELEMENTS(verdicts));
    tcase_add_loop_test(tests, patterns_mean_what_ecma_262_says, 0, G_N_ELEMENTS(patterns));
    tcase_add_loop_test(tests, other_dialects_of_pattern_are_refused, 0,
                        G_N_ELEMENTS(invalid_patterns));
    tcase_add_loop_test(tests, formats_follow_their_grammars, 0, G_N_ELEMENTS(formats));
    return true;
}
