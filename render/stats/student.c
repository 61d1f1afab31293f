#include "stats/student.h"

#include "stats/special.h"

#include <glib.h>
#include <math.h>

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
