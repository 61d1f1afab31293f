/* P-values: from Student's t, from counts of successes, and allowing for the number of tests. */
#ifndef STATS_DISTRIBUTIONS_H
#define STATS_DISTRIBUTIONS_H

#include "base/list.h"

/* A variance, and the degrees of freedom that it rests on. Zeroed, nothing is known of it. */
typedef struct {
    double value;
    double freedom;
} Variance;

/* Of the sum of two independent estimates, with Satterthwaite's degrees of freedom. */
Variance variance_sum(Variance left, Variance right);

/* The two-sided p-value. `freedom` is above 0; INFINITY gives the normal distribution. */
double student_p(double t, double freedom);

/* The t that has this two-sided p-value: 1.96 for 0.05 and INFINITY. */
double student_critical(double p, double freedom);

/*
 * The regularised incomplete beta function, for `a` and `b` above 0. The chance of k or more
 * successes in n trials is incomplete_beta(k, n - k + 1, chance of one).
 */
double incomplete_beta(double a, double b, double x);

/* The exact two-sided sign test. Of the pairs that disagree, it is McNemar's. */
double binomial_sign_p(size_t ups, size_t downs);

/* The chance that `k` of the attempts, drawn at random, hold a pass. There are at least `k`. */
double binomial_pass_at(size_t k, size_t attempts, size_t passes);

/* Replaces each p-value by Benjamini and Hochberg's adjusted one. */
void false_discovery_adjust(Numbers *p_values);

#endif
