#include "base/number.h"
#include "base/timestamp.h"
#include "views/caption.h"
#include "views/interval_caption.h"
#include "views/vote_caption.h"

enum {
    MOST_NAMED = 12
};

const char *format_ranked(const TextContext *context, const Leaderboard *board, size_t column,
                          double value)
{
    return format_styled(context, board->metrics.items[column], &board->styles[column], value);
}

static const char *format_result(const TextContext *context, const Leaderboard *board)
{
    Strings parts = {0};
    LIST_EACH (entry, board->entries) {
        const char *value = entry->values->present
                                ? format_ranked(context, board, 0, entry->values->value)
                                : format_absence(context, entry->run);
        LIST_PUSH(context->arena, parts,
                  arena_printf(context->arena, "%s %s", format_name(context, entry->name), value));
    }
    return arena_printf(context->arena, "%s.", format_list(context, &parts, MOST_NAMED, ", "));
}

static void add_review_basis(const TextContext *context, Caption *caption, const Report *report)
{
    const Wording *wording = context->wording;
    PUSH_PHRASE(context, &caption->subtitle, "leaderboard.rubric",
                {"points", number_amount(context->arena, report->maximum.value)});
    if (report->date) {
        PUSH_PHRASE(context, &caption->subtitle, "leaderboard.reviewed", {"date", report->date});
    }
    if (report->others_date) {
        PUSH_PHRASE(context, &caption->subtitle, "leaderboard.others_reviewed",
                    {"date", report->others_date});
    }
    PUSH_PHRASE(context, &caption->notes, wording_variant(wording, "boundary", report->boundary),
                {"boundary", report->boundary});
}

static void add_aggregate(const TextContext *context, Caption *caption, const Leaderboard *board)
{
    LIST_PUSH(context->arena, caption->subtitle,
              format_aggregate(context, board->aggregate, board->shared_count));
    if (board->shared_count < board->task_count) {
        PUSH_PHRASE(
            context, &caption->notices, "notice.unshared",
            {"count", number_count(context->arena, board->task_count - board->shared_count)},
            {"all", wording_count(context->wording, "tasks", board->task_count)});
    }
}

static void add_intervals(const TextContext *context, Caption *caption, const Leaderboard *board)
{
    Intervals intervals = {0};
    LIST_EACH (entry, board->entries) {
        if (entry->values->present) {
            LIST_PUSH(context->arena, intervals, entry_interval(entry));
        }
    }
    caption_add_intervals(context, caption, &intervals, board->report->cluster);
    PUSH_PHRASE(context, &caption->notes, "note.rank_ranges");
}

Caption caption_leaderboard(const TextContext *context, const Leaderboard *board)
{
    const Report *report = board->report;
    const Metric *metric = board->metrics.items[0];
    Caption caption = {
        .title = !text_is_empty(report->title) ? report->title
                 : report->boundary            ? PHRASE(context->wording, "leaderboard.title")
                 : *metric->id                 ? format_metric(context, metric)
                                               : PHRASE(context->wording, "matrix.title.table"),
        .result = format_result(context, board),
        .date = timestamp_later(report->date, report->others_date),
    };
    const size_t admitted = board->entries.count + board->left_out;
    const char *noun = report->boundary ? "projects" : "subjects";
    if (report->boundary) {
        add_review_basis(context, &caption, report);
    } else {
        LIST_PUSH(context->arena, caption.subtitle,
                  wording_count(context->wording, noun, admitted + board->filtered_out));
        caption_add_votes(context, &caption, board);
        if (board->aggregate) {
            add_aggregate(context, &caption, board);
        }
        LIST_PUSH(context->arena, caption.subtitle, format_direction(context, metric->better));
    }
    LIST_EACH (entry, board->entries) {
        caption_add_repeats(context, &caption, entry->run);
    }
    if (board->has_intervals) {
        add_intervals(context, &caption, board);
    }
    caption_add_hidden(context, &caption, noun, admitted, board->filtered_out);
    caption_add_left_out(context, &caption, noun, board->entries.count, board->left_out);
    return caption;
}
