/*
 * The special functions that libm lacks. GSL and R's Rmath have them, but only under the GPL.
 */
#ifndef STATS_SPECIAL_H
#define STATS_SPECIAL_H

/*
 * The regularised incomplete beta function, for `a` and `b` above 0. The chance of k or more
 * successes in n trials is incomplete_beta(k, n - k + 1, chance of one).
 */
double incomplete_beta(double a, double b, double x);

#endif
