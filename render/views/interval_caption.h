/* What is said about intervals and the ranks that they allow, by every figure that has them. */
#ifndef VIEWS_INTERVAL_CAPTION_H
#define VIEWS_INTERVAL_CAPTION_H

#include "model/metric.h"
#include "output/table.h"
#include "scene/scene.h"
#include "stats/interval.h"
#include "stats/rank_range.h"

/* One for each value that is shown, whether it has an interval or not. */
typedef LIST(Interval) Intervals;

/* Names the methods, and says how many values have no interval. `cluster` may be NULL. */
void caption_add_intervals(const TextContext *context, Caption *caption, const Intervals *intervals,
                           const char *cluster);

/* "3" or "3–6" */
const char *format_count_range(const TextContext *context, size_t least, size_t most);

/* The same, or NULL if there are none. */
const char *format_ranks(const TextContext *context, RankRange ranks);

/* `text`, or "TEXT ± 0.012" if the interval comes from a stated error. `metric` may be NULL. */
const char *format_with_margin(const TextContext *context, const char *text, const Metric *metric,
                               const Interval *interval);

/* "Wilson’s method", "Student’s t, clustered by repo (12 clusters)" */
const char *format_method(const TextContext *context, IntervalMethod method, const char *cluster,
                          size_t fewest_clusters, size_t most_clusters);

/* With data-low, data-high and data-rank, as far as those exist. */
Mark mark_with_interval(Arena *arena, Mark mark, const Interval *interval, RankRange ranks);

/* For a column of ranges. */
TableCell ranks_cell(const TextContext *context, RankRange ranks);

/* The standard error and the number of clusters. People see them only where there are clusters. */
void table_add_basis_columns(Table *table, bool is_clustered);
void table_add_basis(Table *table, const IntervalBasis *basis);

#endif
