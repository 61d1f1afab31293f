#include "stats/surprise.h"

#include "stats/distributions.h"
#include "stats/partition.h"
#include "stats/summary.h"

#include <math.h>

enum {
    MOST_REMEMBERED = 200, /* values; the noise of long ago says little of today's */
    MOST_FREEDOM =
        8, /* however long it is watched, a machine has heavier tails than a bell curve */
    FEWEST_PRECEDENTS = 2, /* one may have been a commit that was reverted */
};

/* A past residual of this share of the shift is a precedent for it. */
static const double precedent_share = 0.8;

/* Spikes are far more frequent than any bell curve allows. The latest may be a change instead. */
static double share_of_precedents(const Numbers *past, const LevelFit *fit, size_t first,
                                  double shift)
{
    size_t count = 0;
    for (size_t i = first; i + SHORTEST_END_SEGMENT <= past->count; i++) {
        count += (past->items[i] - fit->levels.items[i]) / shift >= precedent_share;
    }
    return count < FEWEST_PRECEDENTS ? 0 : (double)count / (double)(past->count - first);
}

/* A short series borrows from its like what it lacks, but is never taken for steadier than it is.
 */
static Variance variance_of(const Numbers *past, const LevelFit *fit, size_t first, Measure usual)
{
    const double count = (double)(past->count - first);
    double freedom = count - 1;
    LIST_EACH (change, fit->changes) {
        freedom -= change->end > first && freedom > 1;
    }
    const double own = pow(change_points_deviation(fit, past, first), 2);
    const double borrowed = usual.present && own > 0 ? fmax(MOST_FREEDOM - freedom, 0) : 0;
    const double blend = (freedom * own + borrowed * pow(usual.value, 2)) / (freedom + borrowed);
    return (Variance){fmax(own, blend) * count / freedom, fmin(freedom + borrowed, MOST_FREEDOM)};
}

double surprise_p(const Numbers *past, const LevelFit *fit, double shift, Measure usual)
{
    if (shift == 0) {
        return 1;
    }
    const size_t first = past->count - MIN(past->count, MOST_REMEMBERED);
    const size_t settled = fit->changes.count ? LIST_LAST(fit->changes).start : 0;
    /* The latest values may be a change that cannot be told yet, and are then no noise. */
    const size_t unsettled = past->count > MOST_FREEDOM ? SHORTEST_END_SEGMENT - 1 : 0;
    const Numbers settled_past = {past->items, .count = past->count - unsettled};
    const Variance variance = variance_of(&settled_past, fit, first, usual);
    const double of_level = MEDIAN_INEFFICIENCY / (double)(past->count - settled);
    const double t = shift / sqrt(variance.value * (1 + of_level));
    return fmax(isfinite(t) ? student_p(t, variance.freedom) : 0,
                share_of_precedents(past, fit, first, shift));
}
