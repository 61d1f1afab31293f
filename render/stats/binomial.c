#include "stats/binomial.h"

#include "stats/special.h"

#include <glib.h>

double binomial_sign_p(size_t ups, size_t downs)
{
    const double most = (double)MAX(ups, downs);
    const double fewest = (double)MIN(ups, downs);
    return most - fewest <= 1 ? 1 : 2 * incomplete_beta(most, fewest + 1, 0.5);
}

/* 1 - C(failures, k) / C(attempts, k), as a product that cannot overflow. */
double binomial_pass_at(size_t k, size_t attempts, size_t passes)
{
    const size_t failures = attempts - passes;
    if (failures < k) {
        return 1;
    }
    double all_fail = 1;
    for (size_t i = 0; i < k; i++) {
        all_fail *= (double)(failures - i) / (double)(attempts - i);
    }
    return 1 - all_fail;
}
