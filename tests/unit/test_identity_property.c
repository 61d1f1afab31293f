/* Seeded random test reports, in which names repeat: their order must change no verdict. */
#include "analysis/compare/comparison.h"
#include "sanitize/sanitize.h"
#include "support_read.h"

enum {
    SEEDS = 150,
    MOST_CASES = 12,
};

typedef enum {
    AS_JUNIT,
    AS_CTRF,
    AS_TABLE,
} Spelling;

static const char *pick(GRand *random, const char *const *words)
{
    return words[g_rand_int_range(random, 0, (gint32)g_strv_length((char **)words))];
}

#define PICK(random, ...) pick(random, (const char *const[]){__VA_ARGS__, NULL})

static const char *roll_case(GRand *random, Spelling spelling)
{
    const char *name = PICK(random, "adds", "adds", "pays", "reads[/home/jodoe/a/x.txt]",
                            "reads[/home/jodoe/b/x.txt]");
    const char *class = PICK(random, "test", "shop.Cart", "cart.spec.ts");
    const char *suite = PICK(random, "Circle", "Square");
    const char *browser = PICK(random, "chromium", "webkit");
    if (spelling == AS_JUNIT) {
        return arena_printf(test_arena,
                            "<testsuite name=`%s` hostname=`%s`><testcase name=`%s` "
                            "classname=`%s`>%s</testcase></testsuite>",
                            suite, browser, name, class,
                            PICK(random, "", "", "<failure/>", "<error/>", "<skipped/>"));
    }
    const char *status = PICK(random, "passed", "passed", "failed", "skipped");
    return spelling == AS_CTRF
               ? arena_printf(test_arena,
                              "{`name`: `%s`, `suite`: `%s`, `testId`: `%s`, `status`: `%s`}", name,
                              suite, PICK(random, "a", "b", "c"), status)
               : arena_printf(test_arena, "%s,%s", name, status);
}

static Strings roll_cases(GRand *random, Spelling spelling)
{
    Strings cases = {0};
    for (int count = g_rand_int_range(random, 1, MOST_CASES); count > 0; count--) {
        LIST_PUSH(test_arena, cases, roll_case(random, spelling));
    }
    return cases;
}

static const char *write_shuffled(GRand *random, Spelling spelling, const Strings *cases)
{
    static const char *const frames[][3] = {
        [AS_JUNIT] = {"<testsuites>", "\n", "</testsuites>"},
        [AS_CTRF] = {"{`results`: {`summary`: {}, `tests`: [", ",", "]}}"},
        [AS_TABLE] = {"test,status\n", "\n", "\n"},
    };
    for (size_t i = cases->count; i > 1; i--) {
        const size_t other = (size_t)g_rand_int_range(random, 0, (gint32)i);
        const char *held = cases->items[other];
        cases->items[other] = cases->items[i - 1];
        cases->items[i - 1] = held;
    }
    const char *const *frame = frames[spelling];
    return arena_printf(test_arena, "%s%s%s", frame[0], strings_join(test_arena, cases, frame[1]),
                        frame[2]);
}

/* Through the tools' own way in, so that names are sanitized too. */
static const Comparison *compare(const char *before, const char *after)
{
    const char *names[] = {"old", "new"};
    Loader loader = loader_new(test_arena, SOURCE_DEFAULT_LIMIT, test_diagnostics);
    g_hash_table_insert(loader.sources, "old", (Source *)source_of("old", before));
    g_hash_table_insert(loader.sources, "new", (Source *)source_of("new", after));
    const Dataset *dataset = load(&loader, &STRINGS_OF(names), &(ReadOptions){0});
    ck_assert_msg(dataset != NULL, "%s", printed_diagnostics());
    return comparison_build(test_arena, dataset, &(Selection){0}, test_diagnostics);
}

static const char *show_changes(const Comparison *comparison)
{
    Strings lines = {0};
    LIST_EACH (delta, comparison->diffs.items->deltas) {
        LIST_PUSH(test_arena, lines,
                  arena_printf(test_arena, "%s: %s", delta->id, change_id(delta->change)));
    }
    strings_sort(&lines);
    return strings_join(test_arena, &lines, "\n");
}

static const char *sanitized(const char *text)
{
    const Source *source = source_of("old", text);
    const Sanitizer *sanitizer = sanitizer_new(test_arena, &(SanitizeOptions){.roots = {0}},
                                               &(Sources){&source, 1, 1}, test_diagnostics);
    const Bytes clean = sanitize_source(sanitizer, source);
    return arena_strndup(test_arena, clean.data, clean.size);
}

static void assert_unchanged(const char *before, const char *after, guint32 seed)
{
    const Comparison *comparison = compare(before, after);
    ck_assert_msg(comparison_count(comparison, CHANGE_UNCHANGED) ==
                      comparison->diffs.items->deltas.count,
                  "seed %u:\n%s", seed, show_changes(comparison));
}

START_TEST(order_changes_no_verdict_and_a_report_equals_itself)
{
    const Spelling spelling = (Spelling)_i;
    for (guint32 seed = 0; seed < SEEDS; seed++) {
        GRand *random =
            arena_adopt(test_arena, g_rand_new_with_seed(seed), (GDestroyNotify)g_rand_free);
        const Strings sides[] = {roll_cases(random, spelling), roll_cases(random, spelling)};
        const char *texts[4];
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
            texts[i] = write_shuffled(random, spelling, &sides[i % 2]);
        }
        ck_assert_str_eq(show_changes(compare(texts[0], texts[1])),
                         show_changes(compare(texts[2], texts[3])));
        assert_unchanged(texts[0], texts[2], seed);
        assert_unchanged(texts[0], sanitized(texts[2]), seed);
    }
}

/* Each letter is a test of one name: a pass, a failure or a skip. */
static const char *write_group(const char *letters)
{
    GString *text = g_string_append(arena_string(test_arena), "test,status\n");
    for (; *letters; letters++) {
        g_string_append_printf(text, "t,%s\n",
                               *letters == 'p'   ? "pass"
                               : *letters == 'f' ? "fail"
                                                 : "skipped");
    }
    return text->str;
}

static const struct {
    const char *before;
    const char *after;
    size_t regressed;
    size_t lost;
} groups[] = {
    {"pf", "fp", 0, 0}, {"p", "ppf", 1, 0}, {"f", "ff", 1, 0},   {"ff", "p", 0, 0},
    {"pp", "p", 0, 1},  {"pf", "f", 0, 1},  {"pf", "pfp", 0, 0}, {"ps", "fp", 1, 0},
    {"s", "ff", 0, 0},  {"f", "s", 0, 1},
};

START_TEST(in_a_group_more_failures_regress_and_fewer_passes_are_lost)
{
    const Comparison *comparison =
        compare(write_group(groups[_i].before), write_group(groups[_i].after));
    ck_assert_uint_eq(comparison_count(comparison, CHANGE_REGRESSED), groups[_i].regressed);
    ck_assert_uint_eq(comparison_count(comparison, CHANGE_LOST), groups[_i].lost);
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, order_changes_no_verdict_and_a_report_equals_itself, AS_JUNIT,
                        AS_TABLE + 1);
    tcase_add_loop_test(tests, in_a_group_more_failures_regress_and_fewer_passes_are_lost, 0,
                        G_N_ELEMENTS(groups));
    return true;
}
