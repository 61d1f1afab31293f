#include "analysis/history/flakiness.h"

#include <math.h>

enum {
    LONGEST_BLIP = 2, /* runs that go against those before and after them */
    FEWEST_FLAKY_BLIPS = 2,
};

/* A streak with less chance than this, at the test's earlier rate, is no luck. */
static const double least_chance = 0.01;

const char *condition_id(TestCondition condition)
{
    static const char *const ids[] = {
        [TEST_BROKEN] = "broken", [TEST_FLAKY] = "flaky", [TEST_FAILED_ONCE] = "failed_once",
        [TEST_FIXED] = "fixed",   [TEST_ENDED] = "ended", [TEST_STABLE] = "steady"};
    return ids[condition];
}

static bool has_failed(const SeriesPoint *seen)
{
    return status_is_failure(seen->outcome.status);
}

/* By Laplace's rule of succession. */
static bool is_beyond_luck(const Flakiness *test, size_t failures_in_a_row)
{
    const double rate = (double)(test->failures - failures_in_a_row + 1) /
                        (double)(test->runs - failures_in_a_row + 2);
    return pow(rate, (double)failures_in_a_row) < least_chance;
}

Flakiness flakiness_of(const Series *series, size_t start)
{
    const SeriesPoint *const first = series->observations.items + start;
    const SeriesPoint *const end = series->observations.items + series->observations.count;
    Flakiness test = {series, .runs = (size_t)(end - first)};
    const SeriesPoint *streak = first;
    size_t blips = 0;
    bool passed_on_retry = false;
    for (const SeriesPoint *seen = first; seen < end; seen++) {
        if (has_failed(seen) != has_failed(streak)) {
            blips += seen - streak <= LONGEST_BLIP && (streak > first || has_failed(streak));
            test.flips++;
            streak = seen;
        }
        test.failures += has_failed(seen) || seen->outcome.is_flaky;
        test.flips += seen->outcome.is_flaky;
        passed_on_retry |= seen->outcome.is_flaky;
    }

    const size_t length = (size_t)(end - streak);
    blips += has_failed(streak) && length <= LONGEST_BLIP;
    const bool is_flaky = passed_on_retry || blips >= FEWEST_FLAKY_BLIPS;
    if (has_failed(streak) && (!is_flaky || is_beyond_luck(&test, length))) {
        test.condition = TEST_BROKEN;
    } else {
        test.condition = is_flaky            ? TEST_FLAKY
                         : test.failures > 1 ? TEST_FIXED
                         : test.failures > 0 ? TEST_FAILED_ONCE
                                             : TEST_STABLE;
    }
    test.since = test.condition == TEST_BROKEN || test.condition == TEST_FIXED ? streak : NULL;
    return test;
}
