#include "model/tally.h"

#include "base/number.h"

void tally_add(Tally *tally, Status status, Measure value, double weight)
{
    tally->counts[status]++;
    tally->rows++;
    if (!status_is_attempted(status)) {
        return;
    }
    tally->attempted++;
    tally->attempted_weight += weight;
    if (status != STATUS_UNSUPPORTED) {
        tally->supported_weight += weight;
    }
    if (value.present) {
        tally->scored_weight += weight;
        tally->points += weight * value.value;
    }
}

/* Tidied, so that equal scores compare equal whatever order their rows were added in. */
static Measure quotient(double dividend, double divisor)
{
    return divisor > 0 ? measured(number_tidy(dividend / divisor)) : unmeasured();
}

Measure tally_score(const Tally *tally)
{
    return quotient(tally->points, tally->scored_weight);
}

Measure tally_coverage(const Tally *tally)
{
    return quotient(100 * tally->supported_weight, tally->attempted_weight);
}
