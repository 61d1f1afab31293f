/* What would hang or overflow the stack ends in an error; what is merely large does not. */
#include "test_schema.h"

static const char *repeated(const char *text, size_t count)
{
    GString *all = arena_string(test_arena);
    for (size_t i = 0; i < count; i++) {
        g_string_append(all, text);
    }
    return all->str;
}

static const char *nested(size_t depth, const char *core)
{
    return arena_printf(test_arena, "%s%s%s", repeated("[", depth), core, repeated("]", depth));
}

static void assert_ends_in(Rule rule, const char *schema, const char *document)
{
    ck_assert(!accepts(compile_text(schema), document));
    ck_assert_uint_eq(test_diagnostics->kept.count, 1);
    ck_assert_str_eq(rule_id(test_diagnostics->kept.items[0].rule), rule_id(rule));
}

/* In each, taking an error for a plain failure would let the document pass. */
static const char *const disguises[] = {
    "%s", "{'not': %s}", "{'anyOf': [%s, true]}", "{'oneOf': [true, %s]}", "{'if': %s}",
};

static const char *disguised(int disguise, const char *schema)
{
    GString *text = g_string_assign(arena_string(test_arena), disguises[disguise]);
    const gssize gap = strstr(text->str, "%s") - text->str;
    return g_string_insert(g_string_erase(text, gap, 2), gap, schema)->str;
}

/* Each of `length` definitions refers `width` times to the next; the last is `end`. */
static const char *chain(size_t length, size_t width, const char *end)
{
    GString *text = g_string_assign(arena_string(test_arena), "{'$id': 'urn:chain', '$defs': {");
    for (size_t i = 0; i < length; i++) {
        const char *link = arena_printf(test_arena, "{'$ref': '#/$defs/%zu'}, ", i + 1);
        g_string_append_printf(text, "'%zu': {'allOf': [%strue]}, ", i, repeated(link, width));
    }
    g_string_append_printf(text, "'%zu': %s}, '$ref': '#/$defs/0'}", length, end);
    return text->str;
}

START_TEST(a_loop_is_an_error)
{
    assert_ends_in(RULE_SCHEMA_LOOP, disguised(_i, chain(3, 1, "{'$ref': '#/$defs/1'}")), "1");
}
END_TEST

START_TEST(a_dynamic_loop_is_an_error)
{
    assert_ends_in(RULE_SCHEMA_LOOP, "{'$dynamicAnchor': 'a', 'not': {'$dynamicRef': '#a'}}", "1");
}
END_TEST

START_TEST(references_that_multiply_are_an_error)
{
    assert_ends_in(RULE_SCHEMA_RUNAWAY, disguised(_i, chain(60, 2, "true")), "1");
}
END_TEST

START_TEST(references_that_multiply_with_depth_are_an_error)
{
    assert_ends_in(RULE_SCHEMA_RUNAWAY, "{'items': {'allOf': [{'$ref': '#'}, {'$ref': '#'}]}}",
                   nested(60, ""));
}
END_TEST

START_TEST(a_fault_that_multiplies_is_reported_once)
{
    ck_assert(!accepts(compile_text(chain(60, 2, "{'type': 'null'}")), "1"));
    assert_printed("test.json:1:1: error: is 1, expected null [value-type]\n"
                   "test.json:1:1: error: gave up: the schema`s references multiply, and check the "
                   "same values over and over [schema-runaway]");
}
END_TEST

START_TEST(an_endless_chain_is_an_error)
{
    assert_ends_in(RULE_SCHEMA_RUNAWAY, chain(10000, 1, "true"), "1");
}
END_TEST

START_TEST(a_runaway_pattern_is_an_error)
{
    assert_ends_in(RULE_SCHEMA_RUNAWAY, disguised(_i, "{'pattern': '^(a|aa)+$'}"),
                   arena_printf(test_arena, "'%s!'", repeated("a", 80)));
}
END_TEST

START_TEST(a_quadratic_search_of_a_long_string_is_an_error)
{
    assert_ends_in(RULE_SCHEMA_RUNAWAY, "{'pattern': '(?=[a-z]*[0-9])'}",
                   arena_printf(test_arena, "'%s'", repeated("a", 1000000)));
}
END_TEST

START_TEST(a_valid_pattern_matches_a_long_string)
{
    const char *text = arena_printf(test_arena, "'%s'", repeated("ab", 1000000));
    ck_assert(accepts(compile_text("{'pattern': '^(a|b)*$'}"), text));
    ck_assert(accepts(compile_text("{'pattern': '^(?:[a-z]{4})*$'}"), text));
    ck_assert(accepts(compile_text("{'not': {'pattern': '.*[0-9]'}}"), text));
}
END_TEST

static const char *const tree =
    "{'$ref': '#/$defs/tree', '$defs': {'tree': {'anyOf': [{'type': 'null'}, {'$ref': "
    "'#/$defs/list'}]},"
    "'list': {'type': 'array', 'allOf': [{'items': {'$ref': '#'}}], 'unevaluatedItems': false}}}";

START_TEST(the_deepest_document_is_validated)
{
    ck_assert(accepts(compile_text(tree), nested(SCANNER_MAX_DEPTH, "null")));
    assert_ends_in(RULE_VALUE_TYPE, tree, nested(SCANNER_MAX_DEPTH, "1"));
}
END_TEST

/* Explaining alternatives takes the most stack for each level. */
START_TEST(the_stack_holds_at_the_limit)
{
    const char *schema = arena_printf(test_arena, "%s{'type': 'array', 'items': {'$ref': '#'}}%s",
                                      repeated("{'anyOf': [", 9), repeated("]}", 9));
    assert_ends_in(RULE_VALUE_TYPE, schema, nested(SCANNER_MAX_DEPTH, "1"));
}
END_TEST

START_TEST(the_deepest_schema_is_compiled)
{
    const size_t depth = SCANNER_MAX_DEPTH;
    const char *schema =
        arena_printf(test_arena, "%sfalse%s", repeated("{'items': ", depth), repeated("}", depth));
    ck_assert(accepts(compile_text(schema), nested(depth, "")));
}
END_TEST

START_TEST(a_repeat_is_found_among_many_items)
{
    GString *text = g_string_assign(arena_string(test_arena), "[");
    for (int i = 0; i < OR_UNDER_ASAN(300000, 30000); i++) {
        g_string_append_printf(text, "{'id': %d}, ", i);
    }
    assert_ends_in(RULE_VALUE_REPEATED, "{'uniqueItems': true}",
                   g_string_append(text, "{'id': 7.0}]")->str);
}
END_TEST

START_TEST(honest_work_is_not_a_runaway)
{
    const char *schema = arena_printf(test_arena, "{'items': {'anyOf': [%strue]}}",
                                      repeated("{'const': 0}, ", 1000));
    ck_assert(
        accepts(compile_text(schema), arena_printf(test_arena, "[%s1]", repeated("1,", 12000))));
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_loop_is_an_error, 0, G_N_ELEMENTS(disguises));
    tcase_add_test(tests, a_dynamic_loop_is_an_error);
    tcase_add_loop_test(tests, references_that_multiply_are_an_error, 0, G_N_ELEMENTS(disguises));
    tcase_add_test(tests, references_that_multiply_with_depth_are_an_error);
    tcase_add_test(tests, a_fault_that_multiplies_is_reported_once);
    tcase_add_test(tests, an_endless_chain_is_an_error);
    tcase_add_loop_test(tests, a_runaway_pattern_is_an_error, 0, G_N_ELEMENTS(disguises));
    tcase_add_test(tests, a_quadratic_search_of_a_long_string_is_an_error);
    tcase_add_test(tests, a_valid_pattern_matches_a_long_string);
    tcase_add_test(tests, the_deepest_document_is_validated);
    tcase_add_test(tests, the_stack_holds_at_the_limit);
    tcase_add_test(tests, the_deepest_schema_is_compiled);
    tcase_add_test(tests, a_repeat_is_found_among_many_items);
    tcase_add_test(tests, honest_work_is_not_a_runaway);
    return true;
}
