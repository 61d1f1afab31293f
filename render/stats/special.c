#include "stats/special.h"

#include <float.h>
#include <math.h>

enum {
    MOST_TERMS = 100000,
};

static double away_from_zero(double value)
{
    return fabs(value) < DBL_MIN / DBL_EPSILON ? DBL_MIN / DBL_EPSILON : value;
}

/* The continued fraction 1 + d1 / (1 + d2 / (1 + ...)), by Lentz's method. */
static double beta_fraction(double a, double b, double x)
{
    double value = 1;
    double numerators = 1;
    double denominators = 0;
    for (int term = 1; term <= MOST_TERMS; term++) {
        const double m = floor(term / 2.0);
        const double factor = term % 2 ? -(a + m) * (a + b + m) : m * (b - m);
        const double d = factor * x / ((a + term - 1) * (a + term));
        numerators = away_from_zero(1 + d / numerators);
        denominators = 1 / away_from_zero(1 + d * denominators);
        value *= numerators * denominators;
        if (fabs(numerators * denominators - 1) <= 2 * DBL_EPSILON) {
            break;
        }
    }
    return value;
}

double incomplete_beta(double a, double b, double x)
{
    if (x <= 0 || x >= 1) {
        return x >= 1;
    }
    const double front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x));
    /* The fraction converges quickly only below the mean. */
    return x < (a + 1) / (a + b + 2) ? front / (a * beta_fraction(a, b, x))
                                     : 1 - front / (b * beta_fraction(b, a, 1 - x));
}
