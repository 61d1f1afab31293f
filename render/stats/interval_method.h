/* How an interval was made, which a figure must say. */
#ifndef STATS_INTERVAL_METHOD_H
#define STATS_INTERVAL_METHOD_H

typedef enum {
    INTERVAL_AS_GIVEN, /* its ends come from elsewhere */
    INTERVAL_OF_ERROR, /* normal, from a stated standard error */
    INTERVAL_WILSON,
    INTERVAL_STUDENT,
    INTERVAL_STUDENT_OF_LOGS,
    INTERVAL_OF_ORDER,    /* two order statistics */
    INTERVAL_AGRESTI_MIN, /* of a difference between paired shares */
    INTERVAL_SANDWICH,    /* normal, of a rating */
    INTERVAL_METHOD_COUNT,
} IntervalMethod;

#endif
