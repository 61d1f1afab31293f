/* Verdicts on invented timings, from fixed seeds: how often they are wrong, and what cannot matter.
 */
#include "analysis/compare/comparison.h"
#include "support_read.h"

#include <math.h>

enum {
    TRIALS = 40,
    SHUFFLE_SEEDS = 60,
    MOST_SAMPLES = 12,
};

static GRand *seeded(int seed)
{
    return arena_adopt(test_arena, g_rand_new_with_seed((guint32)seed),
                       (GDestroyNotify)g_rand_free);
}

/* A log-normal factor. */
static double jitter(GRand *chance, double deviation)
{
    const double radius = sqrt(-2 * log(1 - g_rand_double(chance)));
    return exp(deviation * radius * cos(2 * G_PI * g_rand_double(chance)));
}

static const Comparison *compare(const char *const *names_and_texts, Noise noise)
{
    const Dataset *dataset = load_texts(names_and_texts, &(ReadOptions){.metrics = WORDS("all")});
    ck_assert_msg(dataset, "%s", printed_diagnostics());
    const Comparison *comparison = comparison_build(
        test_arena, dataset, &(Selection){.criteria.noise = noise}, test_diagnostics);
    ck_assert_msg(comparison, "%s", printed_diagnostics());
    return comparison;
}

typedef struct {
    int benchmarks;
    int samples;
    double noise;
    double scatter;
    int changed; /* the first so many */
    double factor;
    int least_failures; /* of the gate, in TRIALS */
    int most_failures;
} Model;

static const Model models[] = {
    {60, 10, 0.03, 0.03, 0, 1, 0, 6},
    {60, 3, 0.05, 0, 0, 1, 0, 6},
    {60, 1, 0.05, 0, 0, 1, 0, 6},
    {3, 1, 0.05, 0, 0, 1, 0, 6},
    {60, 1, 0.05, 0, 20, 0.5, 0, 6}, /* gains do not lower the bar for the rest */
    {60, 10, 0.03, 0.03, 1, 2, 36, TRIALS},
    {60, 1, 0.05, 0, 1, 3.5, 36, TRIALS},
    {60, 5, 0.02, 0.01, 24, 2.5, TRIALS, TRIALS}, /* many changes are not taken for scatter */
    {60, 1, 0.1, 0, 60, 2.2, TRIALS, TRIALS},     /* none stands out, but all moved */
    {3, 1, 0.05, 0, 1, 10, TRIALS, TRIALS},
    {3, 1, 0.05, 0, 2, 10, TRIALS, TRIALS},
    {1, 1, 0.05, 0, 1, 2, TRIALS, TRIALS},
};

static const char *model_log(GRand *chance, const Model *model, double factor)
{
    GString *log = arena_string(test_arena);
    for (int i = 0; i < model->benchmarks; i++) {
        const double time =
            1000 * (i < model->changed ? factor : 1) * jitter(chance, model->scatter);
        for (int sample = 0; sample < model->samples; sample++) {
            g_string_append_printf(log, "BenchmarkB%d 1 %.1f ns/op\n", i,
                                   time * jitter(chance, model->noise));
        }
    }
    return log->str;
}

START_TEST(the_gate_fails_on_changes_and_seldom_on_noise)
{
    const Model *model = &models[_i];
    GRand *chance = seeded(_i);
    int failures = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        const char *before = model_log(chance, model, 1);
        const char *files[] = {"old", before, "new", model_log(chance, model, model->factor), NULL};
        failures += comparison_count(compare(files, NOISE_AUTO), CHANGE_REGRESSED) > 0;
    }
    ck_assert_int_ge(failures, model->least_failures);
    ck_assert_int_le(failures, model->most_failures);
}

/* Without an `order`, they stay as they are. */
static void shuffle(GRand *order, Strings *lines)
{
    for (size_t i = lines->count; order && i > 1; i--) {
        const char **other = &lines->items[g_rand_int_range(order, 0, (gint32)i)];
        const char *last = lines->items[i - 1];
        lines->items[i - 1] = *other;
        *other = last;
    }
}

/* One format's way to write a benchmark's samples, as lines that may stand in any order. */
typedef struct {
    const char *opening;
    const char *sample; /* of the benchmark's number, and the value */
    const char *group;  /* or else of the number, and all the values with commas between */
    const char *separator;
    const char *closing;
} Layout;

static const Layout layouts[] = {
    {"", "BenchmarkB%d 1 %s ns/op 64 B/op", NULL, "\n", "\n"},
    {"benchmark,time_ms\n", "b%d,%s", NULL, "\n", "\n"},
    {"model,task,score\n", "m,t%d,%s", NULL, "\n", "\n"},
    {"{`context`:{},`benchmarks`:[", "{`name`:`b%d`,`run_type`:`iteration`,`real_time`:%s}", NULL,
     ",", "]}"},
    {"{`results`:[", NULL, "{`command`:`b%d`,`times`:[%s]}", ",", "]}"},
};

static void add_benchmark(Strings *lines, const Layout *layout, int number, const Strings *values)
{
    if (layout->group) {
        LIST_PUSH(
            test_arena, *lines,
            arena_printf(test_arena, layout->group, number, strings_join(test_arena, values, ",")));
        return;
    }
    LIST_EACH (value, *values) {
        LIST_PUSH(test_arena, *lines, arena_printf(test_arena, layout->sample, number, *value));
    }
}

/* With ties, zeros, real changes, and benchmarks that are missing. */
static const char *invent_run(GRand *chance, GRand *order, const Layout *layout, int benchmarks)
{
    const int most_samples = g_rand_int_range(chance, 1, MOST_SAMPLES);
    Strings lines = {0};
    for (int i = 0; i < benchmarks; i++) {
        const double time = i % 7 == 6 ? 1 : 100 * jitter(chance, i % 4 == 3 ? 0.5 : 0.05);
        Strings values = {0};
        for (int left = g_rand_int_range(chance, 1, most_samples + 1); left > 0; left--) {
            LIST_PUSH(test_arena, values,
                      arena_printf(test_arena, "%.0f", floor(time * jitter(chance, 0.05))));
        }
        shuffle(order, &values);
        if (i < 2 || g_rand_int_range(chance, 0, 20) > 0) {
            add_benchmark(&lines, layout, i, &values);
        }
    }
    shuffle(order, &lines);
    return arena_printf(test_arena, "%s%s%s", layout->opening,
                        strings_join(test_arena, &lines, layout->separator), layout->closing);
}

/* Each side's seed decides its data; `order` only how that is laid out. */
static const char *const *invent_files(int kind, const int seeds[SIDE_COUNT], GRand *order)
{
    const Layout *layout = &layouts[kind % (int)G_N_ELEMENTS(layouts)];
    Strings files = {0};
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
        GRand *chance = seeded(seeds[side]);
        Strings runs = {0};
        for (int left = g_rand_int_range(chance, 1, 4); left > 0; left--) {
            LIST_PUSH(test_arena, runs, invent_run(chance, order, layout, 2 + kind % 23));
        }
        shuffle(order, &runs);
        for (size_t i = 0; i < runs.count; i++) {
            LIST_PUSH(test_arena, files, arena_printf(test_arena, "side%d/%zu", side, i));
            LIST_PUSH(test_arena, files, runs.items[i]);
        }
    }
    LIST_PUSH(test_arena, files, NULL);
    return files.items;
}

static int compare_lines(const char *const *left, const char *const *right)
{
    return g_strcmp0(*left, *right);
}

static const char *show_verdicts(const Comparison *comparison)
{
    Strings lines = {0};
    LIST_EACH (diff, comparison->diffs) {
        LIST_EACH (delta, diff->deltas) {
            const char *words[] = {delta->id,
                                   delta->metric->id,
                                   change_id(delta->change),
                                   show_measure(delta->ratio),
                                   show_measure(delta->low),
                                   show_measure(delta->high),
                                   show_measure(delta->p)};
            LIST_PUSH(test_arena, lines, strings_join(test_arena, &STRINGS_OF(words), " "));
        }
    }
    LIST_SORT(lines, compare_lines);
    return strings_join(test_arena, &lines, "\n");
}

START_TEST(the_order_of_benchmarks_samples_and_files_changes_nothing)
{
    const int seeds[] = {2 * _i, 2 * _i + 1};
    for (Noise noise = NOISE_SAMPLES; noise <= NOISE_AUTO; noise++) {
        ck_assert_str_eq(show_verdicts(compare(invent_files(_i, seeds, seeded(_i)), noise)),
                         show_verdicts(compare(invent_files(_i, seeds, NULL), noise)));
    }
}

START_TEST(a_report_equals_itself_in_any_order)
{
    for (Noise noise = NOISE_SAMPLES; noise <= NOISE_AUTO; noise++) {
        const Comparison *comparison =
            compare(invent_files(_i, (int[]){_i, _i}, seeded(_i)), noise);
        LIST_EACH (diff, comparison->diffs) {
            ck_assert_uint_gt(diff->deltas.count, 0);
            ck_assert_uint_eq(diff->counts[CHANGE_UNCHANGED], diff->deltas.count);
        }
    }
}

START_TEST(an_interval_holds_its_ratio)
{
    const Comparison *comparison = compare(invent_files(_i, (int[]){2 * _i, 2 * _i + 1}, NULL),
                                           _i % 2 ? NOISE_AUTO : NOISE_SAMPLES);
    LIST_EACH (diff, comparison->diffs) {
        LIST_EACH (delta, diff->deltas) {
            ck_assert(!delta->low.present || (delta->low.value <= delta->ratio.value &&
                                              delta->ratio.value <= delta->high.value));
        }
    }
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_gate_fails_on_changes_and_seldom_on_noise, 0,
                        G_N_ELEMENTS(models));
    tcase_add_loop_test(tests, the_order_of_benchmarks_samples_and_files_changes_nothing, 0,
                        SHUFFLE_SEEDS);
    tcase_add_loop_test(tests, a_report_equals_itself_in_any_order, 0, SHUFFLE_SEEDS);
    tcase_add_loop_test(tests, an_interval_holds_its_ratio, 0, SHUFFLE_SEEDS);
    return true;
}
