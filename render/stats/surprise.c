#include "stats/surprise.h"

#include "stats/partition.h"
#include "stats/robust.h"
#include "stats/student.h"
#include "stats/summary.h"

#include <math.h>

enum {
    MOST_REMEMBERED = 200, /* values; the noise of long ago says little of today's */
    MOST_FREEDOM = 8, /* however long it is watched, a machine has heavier tails than a bell curve */
    FEWEST_PRECEDENTS = 2, /* one may have been a commit that was reverted */
};

/* A past residual of this share of the shift is a precedent for it. */
static const double precedent_share = 0.8;

/* Spikes are far more frequent than any bell curve allows. The latest may be a change instead. */
static double share_of_precedents(const Numbers *residuals, double shift)
{
    size_t count = 0;
    for (size_t i = 0; i + SHORTEST_END_SEGMENT <= residuals->count; i++) {
        count += residuals->items[i] / shift >= precedent_share;
    }
    return count < FEWEST_PRECEDENTS ? 0 : (double)count / (double)residuals->count;
}

double surprise_p(const Numbers *past, const LevelFit *fit, double shift)
{
    if (shift == 0) {
        return 1;
    }
    const size_t first = past->count - MIN(past->count, MOST_REMEMBERED);
    g_autofree double *items = g_new(double, past->count - first);
    const Numbers residuals = {items, .count = past->count - first};
    for (size_t i = 0; i < residuals.count; i++) {
        items[i] = past->items[first + i] - fit->levels.items[first + i];
    }
    double freedom = (double)residuals.count - 1;
    size_t settled = 0;
    LIST_EACH (change, fit->changes) {
        freedom -= change->end > first && freedom > 1;
        settled = change->start;
    }
    const double of_level = MEDIAN_INEFFICIENCY / (double)(past->count - settled);
    const double error =
        robust_deviation(&residuals) * sqrt((1 + of_level) * (double)residuals.count / freedom);
    const double t = shift / error;
    return fmax(isfinite(t) ? student_p(t, fmin(freedom, MOST_FREEDOM)) : 0, share_of_precedents(&residuals, shift));
}
