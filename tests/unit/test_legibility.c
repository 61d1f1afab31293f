/* Draws seeded random data with every chart, and has the geometry check read each picture. */
#include "drawing.h"
#include "scene/geometry.h"

#include <math.h>

enum {
    BATCHES = 4,
    CASES_IN_A_BATCH = 80,
    COMPARISONS_IN_A_BATCH = 32,
    MOST_ROWS = 200,
    MOST_SUBJECTS = 20,
    LONGEST_NAME = 200,
};

static const char *const alphabets[] = {
    "abcdefghijklmnopqrstuvwxyz_",
    "WM@%",
    "il.,'| ",
    "ABC def-GHI/012 ",
    "ŁódźÅÉîõüßÆ ",
    "αβγδΩΨΦλ ",
    "БыстрыйЖЩюя ",
    "日本語漢字한국어",
    "العربية שלום",
    "हिन्दी ภาษาไทย",
    "e\u0301\u0302\u0323",
    "<&>\"\t😀",
};

typedef struct {
    Arena *arena;
    GRand *random;
    size_t longest; /* of this case's names */
} Dice;

static size_t roll(const Dice *dice, size_t count)
{
    return (size_t)g_rand_int_range(dice->random, 0, (gint32)count);
}

/* From 1 to `most`: often small, and sometimes the most. */
static size_t roll_size(const Dice *dice, size_t most)
{
    const double size = pow((double)most + 1, g_rand_double(dice->random));
    return roll(dice, 12) == 0 ? most : (size_t)size;
}

static const char *roll_text(const Dice *dice)
{
    const char *alphabet = alphabets[roll(dice, 2) ? 0 : roll(dice, G_N_ELEMENTS(alphabets))];
    const size_t letters = (size_t)g_utf8_strlen(alphabet, -1);
    GString *text = arena_string(dice->arena);
    for (size_t length = 1 + roll(dice, dice->longest); length > 0; length--) {
        const char *letter = g_utf8_offset_to_pointer(alphabet, (glong)roll(dice, letters));
        g_string_append_unichar(text, g_utf8_get_char(letter));
    }
    return text->str;
}

static Strings roll_names(const Dice *dice, size_t most)
{
    Names names = names_new(dice->arena);
    for (size_t count = roll_size(dice, most); count > 0; count--) {
        names_add_numbered(&names, roll_text(dice));
    }
    return names.list;
}

static double roll_score(const Dice *dice)
{
    static const double awkward[] = {0, 100, 0.001, 99.999, 50};
    return roll(dice, 3) ? g_rand_double_range(dice->random, 0, 100)
                         : awkward[roll(dice, G_N_ELEMENTS(awkward))];
}

static const Ranking *roll_ranking(const Dice *dice)
{
    Ranking *ranking = ARENA_NEW(dice->arena, Ranking);
    const bool is_review = roll(dice, 2);
    ranking->title = roll_text(dice);
    ranking->boundary = is_review ? roll_text(dice) : NULL;
    ranking->maximum = is_review ? measured(100) : unmeasured();
    const Strings categories = roll_names(dice, 8);
    LIST_EACH (name, categories) {
        LIST_PUSH(dice->arena, ranking->categories,
                  (Category){*name, 100.0 / (double)categories.count});
    }
    const double scale = is_review ? 1 : pow(10, (double)roll(dice, 12) - 6);
    const Strings names = roll_names(dice, MOST_ROWS);
    LIST_EACH (name, names) {
        const double value = scale * (roll_score(dice) - (is_review ? 0 : 30));
        Entry entry = {*name, .value = roll(dice, 10) ? measured(value) : unmeasured()};
        Measure *parts = ARENA_ARRAY(dice->arena, Measure, categories.count);
        for (size_t i = 0; i < categories.count; i++) {
            parts[i] = measured(value / (double)categories.count);
        }
        if (is_review) {
            entry.grade = "B";
            entry.parts = roll(dice, 3) ? parts : NULL;
        } else if (entry.value.present) {
            entry.low = measured(value - scale);
            entry.high = measured(value + scale);
        }
        LIST_PUSH(dice->arena, ranking->entries, entry);
    }
    return ranking;
}

static Result roll_result(const Dice *dice, const char *task, bool is_numeric)
{
    const Status status = is_numeric ? (roll(dice, 5) ? STATUS_MEASURED : STATUS_NOT_RUN)
                                     : (Status)roll(dice, STATUS_MEASURED);
    return (Result){
        .task = task,
        .status = status,
        .value = status_is_attempted(status) ? measured(roll_score(dice)) : unmeasured(),
        .message = roll(dice, 20) ? NULL : roll_text(dice),
    };
}

static Runs roll_runs(const Dice *dice, bool is_numeric)
{
    Runs runs = {0};
    const Strings tasks = roll_names(dice, MOST_ROWS);
    const Strings categories = roll_names(dice, 6);
    const Strings subjects = roll_names(dice, MOST_SUBJECTS);
    LIST_EACH (name, subjects) {
        Run *run = ARENA_NEW(dice->arena, Run);
        *run = (Run){*name, "run.json", .edition = "v2", .time = "2026-11-02T09:00:00Z"};
        for (size_t i = 0; i < tasks.count; i++) {
            Result result = roll_result(dice, tasks.items[i], is_numeric);
            result.category = categories.items[i * categories.count / tasks.count];
            LIST_PUSH(dice->arena, run->results, result);
        }
        LIST_PUSH(dice->arena, runs, run);
    }
    return runs;
}

static const Timing *roll_timing(const Dice *dice)
{
    Timing *timing = ARENA_NEW(dice->arena, Timing);
    const Strings ids = roll_names(dice, MOST_ROWS);
    const Strings names = roll_names(dice, ids.count > 50 ? 2 : MOST_SUBJECTS);
    const char *metric = roll(dice, 2) ? roll_text(dice) : NULL;
    const double decades = (double)roll(dice, 12);
    LIST_EACH (name, names) {
        Series series = {*name, "perf.json",
                         .baseline = name > names.items ? names.items[0] : NULL};
        LIST_EACH (id, ids) {
            Workload workload = {*id, .metric = metric};
            for (size_t count = roll(dice, 4); count > 0; count--) {
                const double seconds = 1e-7 * pow(10, decades * g_rand_double(dice->random));
                LIST_PUSH(dice->arena, workload.samples, roll(dice, 30) ? seconds : 0);
                LIST_PUSH(dice->arena, workload.metric_samples, 1 / seconds);
                workload.ratio = series.baseline ? measured(roll_score(dice)) : unmeasured();
            }
            LIST_PUSH(dice->arena, series.workloads, workload);
        }
        LIST_PUSH(dice->arena, timing->series, series);
    }
    return timing;
}

static Dataset roll_dataset(const Dice *dice, const Chart *chart)
{
    Report *report = ARENA_NEW(dice->arena, Report);
    if (chart->part == PART_RANKING) {
        report->ranking = roll_ranking(dice);
    } else if (chart->part == PART_RUNS) {
        report->runs = roll_runs(dice, chart->draw == draw_matrix && roll(dice, 5) == 0);
    } else {
        report->timing = roll_timing(dice);
    }
    Dataset dataset = {0};
    LIST_PUSH(dice->arena, dataset.reports, report);
    return dataset;
}

static ChartOptions roll_options(const Dice *dice)
{
    ChartOptions options = {
        .width = roll(dice, 4) ? 480 + roll(dice, 1600 - 480 + 1) : 480,
        .breakdown = roll(dice, 3) == 0,
        .axis = (AxisKind)roll(dice, AXIS_LOG + 1),
    };
    options.selection.group = roll(dice, 8) == 0;
    options.selection.transpose = roll(dice, 5) == 0;
    LIST_PUSH(dice->arena, options.notes, roll_text(dice));
    return options;
}

static void assert_legible(const RenderContext *render, const Chart *chart, const Dataset *dataset,
                           const ChartOptions *options, guint32 seed)
{
    const Scene *scene = chart_draw(chart, render, dataset, options);
    ck_assert_ptr_nonnull(scene);
    const Flaws flaws = geometry_check(test_arena, scene);
    ck_assert_msg(flaws.count == 0, "seed %u, %s at %zu: %s", seed, chart->name, options->width,
                  flaw_describe(test_arena, flaws.items));
}

START_TEST(no_text_is_clipped_overlapped_or_faint)
{
    static const char *const charts[] = {"leaderboard", "live", "matrix", "perf"};
    const RenderContext render = test_studio(_i % 2 ? "dark" : "light");
    for (guint32 i = 0; i < CASES_IN_A_BATCH; i++) {
        const guint32 seed = (guint32)_i * CASES_IN_A_BATCH + i;
        Dice dice = {test_arena, .random = g_rand_new_with_seed(seed)};
        dice.longest = roll_size(&dice, LONGEST_NAME);
        const Chart *chart = chart_named(charts[seed % G_N_ELEMENTS(charts)]);
        const Dataset dataset = roll_dataset(&dice, chart);
        const ChartOptions options = roll_options(&dice);
        g_rand_free(dice.random);
        assert_legible(&render, chart, &dataset, &options, seed);
    }
}

/* The same subjects and tasks, with other results. */
static Runs reroll_runs(const Dice *dice, const Runs *runs, bool is_numeric)
{
    Runs again = {0};
    LIST_EACH (original, *runs) {
        Run *run = ARENA_NEW(dice->arena, Run);
        *run = **original;
        run->genre = is_numeric ? "table" : NULL;
        LIST_CLEAR(run->results);
        LIST_EACH (each, (*original)->results) {
            Result result = roll_result(dice, each->task, is_numeric);
            result.category = each->category;
            LIST_PUSH(dice->arena, run->results, result);
        }
        LIST_PUSH(dice->arena, again, run);
    }
    return again;
}

static Report *add_report(const Dice *dice, Dataset *dataset, const char *file)
{
    Report *report = ARENA_NEW(dice->arena, Report);
    Source *source = ARENA_NEW(dice->arena, Source);
    source->name = file;
    report->source = source;
    LIST_PUSH(dice->arena, dataset->reports, report);
    return report;
}

static const Timing *roll_study(const Dice *dice)
{
    const Timing *timing = roll_timing(dice);
    while (timing->series.count < 2) {
        timing = roll_timing(dice);
    }
    LIST_EACH (workload, timing->series.items[1].workloads) {
        workload->trouble = roll(dice, 20) ? STATUS_NOT_RUN : STATUS_ERROR;
    }
    return timing;
}

/* In turn: a perf A/B report, A/B reports, two sets of runs, and two tables of numbers. */
static Dataset roll_comparison(const Dice *dice, guint32 seed)
{
    Dataset dataset = {0};
    const guint32 kind = seed % 4;
    if (kind == 0) {
        add_report(dice, &dataset, "study.json")->timing = roll_study(dice);
        return dataset;
    }
    const Runs runs = roll_runs(dice, false);
    const Runs before = reroll_runs(dice, &runs, kind == 3);
    const Runs after = reroll_runs(dice, &runs, kind == 3);
    if (kind > 1) {
        add_report(dice, &dataset, "old.json")->runs = before;
        add_report(dice, &dataset, "new.json")->runs = after;
    }
    for (size_t i = 0; kind == 1 && i < runs.count; i++) {
        RunPair *pair = ARENA_NEW(dice->arena, RunPair);
        *pair = (RunPair){*before.items[i], *after.items[i]};
        pair->after.name = roll_text(dice);
        add_report(dice, &dataset, "ab.json")->pair = pair;
    }
    return dataset;
}

START_TEST(no_comparison_is_clipped_overlapped_or_faint)
{
    const RenderContext render = test_studio(_i % 2 ? "dark" : "light");
    for (guint32 i = 0; i < COMPARISONS_IN_A_BATCH; i++) {
        const guint32 seed = (guint32)_i * COMPARISONS_IN_A_BATCH + i;
        Dice dice = {test_arena, .random = g_rand_new_with_seed(seed)};
        dice.longest = roll_size(&dice, LONGEST_NAME);
        const Dataset dataset = roll_comparison(&dice, seed);
        ChartOptions options = roll_options(&dice);
        options.selection.criteria.threshold = (Measure){roll(&dice, 2), roll_score(&dice) / 50};
        g_rand_free(dice.random);
        assert_legible(&render, chart_named("compare"), &dataset, &options, seed);
    }
}

bool add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, no_text_is_clipped_overlapped_or_faint, 0, BATCHES);
    tcase_add_loop_test(tests, no_comparison_is_clipped_overlapped_or_faint, 0, BATCHES);
    return true;
}
