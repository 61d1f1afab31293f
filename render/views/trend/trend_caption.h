/* What is said about a history, by its chart and its tables. */
#ifndef VIEWS_TREND_TREND_CAPTION_H
#define VIEWS_TREND_TREND_CAPTION_H

#include "analysis/history/trend.h"
#include "views/caption.h"

/* `title` is the key of a phrase. */
Caption caption_trends(const TextContext *context, const TrendPivot *pivot, const char *title);

/* Adds the number of commits, their dates and their branches. */
void caption_add_period(const TextContext *context, Caption *caption, const Timeline *timeline,
                        const Period *period);

/* Its task's id or, of scores, "Score" or "Pass rate". */
const char *format_series_task(const TextContext *context, const Series *series);

/* The same with its subject, where there are several. */
const char *format_series(const TextContext *context, const Timeline *timeline,
                          const Series *series);

/* "350 ms", "96.5" */
const char *format_series_value(const TextContext *context, const Series *series, double value);

/* The same of a change's one level, in the unit that the `other` gets. */
const char *format_shift_level(const TextContext *context, const Series *series, double level,
                               double other);

/* The short name of its commit. */
const char *format_commit(const TextContext *context, const Timeline *timeline,
                          const SeriesPoint *observation);

/* "+37%", "12× slower", "−4.5 points" */
const char *format_shift_size(const TextContext *context, const Series *series, const Shift *shift);

/* "at a1b2c3d", "in a1b2c3d..9f8e7d6", "in a new environment" */
const char *format_shift_place(const TextContext *context, const Timeline *timeline,
                               const Shift *shift);

/* "parse: 10 ms → 13.7 ms, +37% at a1b2c3d (worse)" */
const char *format_shift(const TextContext *context, const Timeline *timeline, const Series *series,
                         const Shift *shift);

/* "python 3.11 → 3.12", from the observation before it. */
const char *format_move(const TextContext *context, const SeriesPoint *move);

/* "better" or "worse" */
const char *shift_effect_id(const Shift *shift);

/* "a1b2c3d..9f8e7d6", as git takes it. */
const char *format_commit_range(const TextContext *context, const Timeline *timeline,
                                const Shift *shift);

#endif
