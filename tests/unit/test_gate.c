/* What fails a gate, what it only tells of, and what it lets through. */
#include "analysis/compare/gate.h"
#include "support_read.h"

#define TESTS "task,subject,status\n"
#define TIMES(time) "BenchmarkA 1 " #time " ns/op\n"
#define TEN(status)                                                                                \
    "a,s," status "\nb,s," status "\nc,s," status "\nd,s," status "\ne,s," status "\nf,s," status  \
    "\ng,s," status "\nh,s," status "\ni,s," status "\nj,s," status "\n"

/* What fails the gate has a "!". */
static const struct {
    const char *before;
    const char *after;
    Criteria criteria;
    bool allow_missing;
    const char *found;
} cases[] = {
    {TESTS "x,s,pass\ny,s,fail\n", TESTS "y,s,fail\nx,s,pass\n", .found = ""},
    {TESTS "x,s,fail\n", TESTS "x,s,pass\n", .found = ""},
    {TESTS "x,s,pass\n", TESTS "x,s,fail\n", .found = "x regressed!"},
    {TESTS "x,s,pass\n", TESTS "x,s,timeout\n", .found = "x regressed!"},
    {TESTS "x,s,pass\ny,s,pass\n", TESTS "x,s,pass\n", .found = "y no_longer_measured!"},
    {TESTS "x,s,pass\ny,s,pass\n", TESTS "x,s,pass\ny,s,skipped\n",
     .found = "y no_longer_measured!"},
    {TESTS "x,s,pass\ny,s,pass\n", TESTS "x,s,pass\n", .allow_missing = true, ""},
    {TESTS "x,s,pass\n", TESTS "x,s,pass\ny,s,fail\n", .found = "y newly_measured"},
    {TESTS "x,s,pass\n",
     TESTS "x,s,pass\ny,s,fail\n",
     {.fail_on_new = true},
     .found = "y regressed!"},
    {TESTS TEN("pass") "x,s,pass\n",
     TESTS TEN("pass") "x,s,fail\n",
     {.overall = true},
     .found = ""},
    {TESTS TEN("pass") "x,s,pass\n",
     TESTS TEN("pass"),
     {.overall = true},
     .found = "x no_longer_measured!"},
    {TESTS TEN("pass"), TESTS TEN("fail"), {.overall = true}, .found = "overall!"},
    {TIMES(100), TIMES(101), .found = ""},
    {TIMES(100), TIMES(115), .found = "BenchmarkA unconfirmed"},
    {TIMES(115), TIMES(100), .found = ""},
    {TIMES(100), TIMES(500), .found = "BenchmarkA regressed!"},
};

START_TEST(a_gate_finds_what_got_worse)
{
    const Dataset *dataset =
        LOAD(&(ReadOptions){0}, "old", cases[_i].before, "new", cases[_i].after);
    const Comparison *comparison = comparison_build(
        test_arena, dataset, &(Selection){.criteria = cases[_i].criteria}, test_diagnostics);
    const GateFailures failures = gate_check(test_arena, comparison, cases[_i].allow_missing);
    Strings found = {0};
    LIST_EACH (failure, failures) {
        const Delta *delta = failure->delta;
        const char *what =
            delta ? arena_printf(test_arena, "%s %s", delta->id, change_id(delta->change))
                  : "overall";
        LIST_PUSH(test_arena, found,
                  arena_printf(test_arena, "%s%s", what, failure->fails ? "!" : ""));
    }
    ck_assert_str_eq(strings_join(test_arena, &found, ", "), cases[_i].found);
    ck_assert_uint_eq(gate_count_unconfirmed(&failures),
                      text_has_suffix(cases[_i].found, "unconfirmed"));
}
END_TEST

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_gate_finds_what_got_worse, 0, G_N_ELEMENTS(cases));
    return true;
}
