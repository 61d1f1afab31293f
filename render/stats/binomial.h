/* What follows from counts of successes and failures. */
#ifndef STATS_BINOMIAL_H
#define STATS_BINOMIAL_H

#include <stddef.h>

/* The exact two-sided sign test. Of the pairs that disagree, it is McNemar's. */
double binomial_sign_p(size_t ups, size_t downs);

/* The chance that `k` of the attempts, drawn at random, hold a pass. There are at least `k`. */
double binomial_pass_at(size_t k, size_t attempts, size_t passes);

#endif
