#include "stats/distributions.h"

#include <float.h>
#include <glib.h>
#include <math.h>

/* What follows from counts of successes and failures. */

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

/*
 * The special functions that libm lacks. GSL and R's Rmath have them, but only under the GPL.
 */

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

enum {
    MOST_STEPS = 200
};

/* Beyond this, lgamma loses more digits than the normal distribution does. */
static const double most_freedom = 1e7;
static const double tolerance = 1e-9;

Variance variance_sum(Variance left, Variance right)
{
    if (left.value == 0 || right.value == 0) {
        return left.value == 0 ? right : left;
    }
    const double sum = left.value + right.value;
    return (Variance){sum, 1 / (pow(left.value / sum, 2) / left.freedom +
                                pow(right.value / sum, 2) / right.freedom)};
}

double student_p(double t, double freedom)
{
    return freedom > most_freedom ? erfc(fabs(t) / G_SQRT2)
                                  : incomplete_beta(freedom / 2, 0.5, freedom / (freedom + t * t));
}

static double density(double t, double freedom)
{
    if (freedom > most_freedom) {
        return exp(-t * t / 2) / sqrt(2 * G_PI);
    }
    const double half = (freedom + 1) / 2;
    return exp(lgamma(half) - lgamma(freedom / 2) - half * log1p(t * t / freedom)) /
           sqrt(freedom * G_PI);
}

/* The tail is convex, so Newton's method climbs from 0 without overshooting. */
double student_critical(double p, double freedom)
{
    double t = 0;
    for (int i = 0; i < MOST_STEPS; i++) {
        const double step = (student_p(t, freedom) - p) / (2 * density(t, freedom));
        t += step;
        if (step <= t * tolerance) {
            break;
        }
    }
    return t;
}

static int compare_p_values(double *const *left, double *const *right)
{
    return COMPARE(**left, **right);
}

void false_discovery_adjust(Numbers *p_values)
{
    g_autoptr(Arena) scratch = arena_new();
    LIST(double *) sorted = {0};
    LIST_EACH (p, *p_values) {
        LIST_PUSH(scratch, sorted, p);
    }
    LIST_SORT(sorted, compare_p_values);
    double least = 1;
    for (size_t rank = sorted.count; rank > 0; rank--) {
        double *p = sorted.items[rank - 1];
        least = fmin(least, *p * (double)sorted.count / (double)rank);
        *p = least;
    }
}
