#include "stats/paired.h"

#include "base/number.h"
#include "stats/distributions.h"

#include <math.h>

/* Wald's interval, after half a pair is added to each of the four cells. */
static Interval agresti_min(const PairedDifference *paired)
{
    const double count = (double)paired->count + 2;
    const double discordant = (double)(paired->ups + paired->downs) + 1;
    const double gain = (double)paired->ups - (double)paired->downs;
    const Interval wald =
        interval_of_error(gain / count, sqrt(discordant - gain * gain / count) / count);
    return (Interval){measured(fmax(wald.low.value, -1)),
                      measured(fmin(wald.high.value, 1)),
                      {.method = INTERVAL_AGRESTI_MIN}};
}

PairedDifference paired_difference(const DataPoints *differences, Measure step)
{
    PairedDifference paired = {differences->count, .interval = interval_of_mean(differences)};
    if (paired.count == 0) {
        return paired;
    }
    double sum = 0;
    bool is_clustered = false;
    LIST_EACH (difference, *differences) {
        sum += difference->value;
        paired.ups += difference->value > 0;
        paired.downs += difference->value < 0;
        is_clustered |= difference->cluster != NULL;
    }
    paired.mean = number_tidy(sum / (double)paired.count);
    const IntervalBasis basis = paired.interval.basis;
    const size_t units = basis.clusters > 0 ? basis.clusters : paired.count;
    if (!paired.interval.low.present && (is_clustered || !step.present)) {
        return paired;
    }
    if (step.present && basis.clusters == 0) {
        paired.test = PAIRED_MCNEMAR;
        paired.p = measured(binomial_sign_p(paired.ups, paired.downs));
        paired.interval = interval_scaled(agresti_min(&paired), step.value);
    } else if (basis.error.value > 0) {
        paired.test = PAIRED_STUDENT;
        paired.p = measured(student_p(paired.mean / basis.error.value, basis.freedom));
    } else {
        paired.test = PAIRED_SIGN;
        paired.p = measured(binomial_sign_p(paired.mean == 0 ? 0 : units, 0));
    }
    paired.p.value = number_tidy(paired.p.value);
    return paired;
}

const char *paired_test_id(PairedTest test)
{
    static const char *const ids[] = {
        [PAIRED_MCNEMAR] = "mcnemar", [PAIRED_STUDENT] = "student", [PAIRED_SIGN] = "sign"};
    return ids[test];
}
