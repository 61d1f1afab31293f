#include "formats/vote_results.h"

#include "base/number.h"
#include "model/rating.h"

enum {
    LONGEST_LISTING = 200,
    PERCENT = 100
};

static const Metric rating_metric = {"rating", "Rating", .better = BETTER_HIGHER,
                                     .has_no_zero = true};
static const Metric approval_metric = {"approval", "Approval", "%", .better = BETTER_HIGHER};
static const Metric votes_metric = {"votes", "Votes", .better = BETTER_HIGHER,
                                    .is_statistic = true};

/* The number of votes is shown, but it is no result to gate. */
static void add_metrics(const ReadContext *reading, Metric first)
{
    Report *report = reading->report;

    LIST_PUSH(reading->arena, report->chosen, add_metric(reading, first));
    LIST_PUSH(reading->arena, report->ranked, add_metric(reading, first));
    LIST_PUSH(reading->arena, report->ranked, add_metric(reading, votes_metric));
}

static Value *add_value(const ReadContext *reading, Run *run, const Metric *metric, Measure number)
{
    Result *result = find_or_add_result(reading, run, (TaskFields){metric->id, .is_metric = true});
    add_sample(reading, result, metric, number);
    return result_add_value(result, metric);
}

static void add_subject(const ReadContext *reading, const char *name, const Rating *rating)
{
    const Metrics *metrics = &reading->report->ranked;
    Run *run = add_run(reading, (Run){RUN_TABLE, name, .unrated = rating->unrated});
    Value *value = add_value(reading, run, metrics->items[0], rating->value);
    add_details(reading, value)->low = rating->interval.low;
    add_details(reading, value)->high = rating->interval.high;
    add_details(reading, value)->method = rating->interval.basis.method;
    add_details(reading, value)->error = rating->interval.basis.error;
    add_value(reading, run, metrics->items[1], measured((double)rating->votes));
}

static void warn_of_unrated(const ReadContext *reading)
{
    static const char *const reasons[UNRATED_COUNT] = {
        [UNRATED_NO_VOTES] = "no vote was counted",
        [UNRATED_ONLY_WON] = "every vote is a win, so no rating would be high enough",
        [UNRATED_ONLY_LOST] = "every vote is a loss, so no rating would be low enough",
        [UNRATED_UNLINKED] = ("they never met a subject that is rated, so they share no scale with "
                              "those; rate a separate group from a file of its own"),
        [UNRATED_ONE_SIDED] = "the votes against the rated subjects all went one way",
    };
    Arena *arena = reading->arena;
    for (Unrated reason = UNRATED_NO_VOTES; reason < UNRATED_COUNT; reason++) {
        Strings names = {0};
        LIST_EACH (run, reading->report->runs) {
            if ((*run)->unrated == reason) {
                LIST_PUSH(arena, names, arena_printf(arena, "\"%s\"", (*run)->subject));
            }
        }
        if (names.count > 0) {
            diagnostics_report(
                reading->diagnostics, reading->source->name, RULE_UNRATED, "no rating for %s: %s",
                text_excerpt(arena, strings_join(arena, &names, ", "), LONGEST_LISTING),
                reasons[reason]);
        }
    }
}

void vote_results_add_ratings(const ReadContext *reading, const Strings *subjects)
{
    const Rating *ratings = votes_rate(reading->arena, &reading->report->votes.pairs, subjects);
    if (!ratings) {
        diagnostics_report(reading->diagnostics, reading->source->name, RULE_VOTE_INVALID,
                           "the counts are too lopsided for ratings to be computed");
        return;
    }
    add_metrics(reading, rating_metric);
    for (size_t i = 0; i < subjects->count; i++) {
        add_subject(reading, subjects->items[i], &ratings[i]);
    }
    warn_of_unrated(reading);
}

static Rating rate_approval(const Approval *approval)
{
    const size_t votes = approval->good + approval->bad;
    if (votes == 0) {
        return (Rating){.unrated = UNRATED_NO_VOTES};
    }
    const double share = (double)approval->good / (double)votes;
    return (Rating){measured(number_tidy(PERCENT * share)),
                    interval_scaled(interval_wilson(share, (double)votes), PERCENT),
                    .votes = votes};
}

void vote_results_add_approvals(const ReadContext *reading, const Strings *subjects,
                                const Approval *approvals)
{
    reading->report->maximum = measured(PERCENT);
    add_metrics(reading, approval_metric);
    for (size_t i = 0; i < subjects->count; i++) {
        const Rating rating = rate_approval(&approvals[i]);
        add_subject(reading, subjects->items[i], &rating);
    }
    warn_of_unrated(reading);
}
