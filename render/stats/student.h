/* Student's t: tests and intervals for an estimate whose variance is itself estimated. */
#ifndef STATS_STUDENT_H
#define STATS_STUDENT_H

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

#endif
