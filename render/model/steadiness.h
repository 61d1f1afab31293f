/* What a test's passes and failures over many commits say of it. */
#ifndef MODEL_STEADINESS_H
#define MODEL_STEADINESS_H

#include "model/timeline.h"

/* The gravest first. */
typedef enum {
    TEST_BROKEN,
    TEST_FLAKY,
    TEST_FAILED_ONCE, /* it may be flaky, or a commit may have been reverted */
    TEST_FIXED,
    TEST_ENDED, /* it failed at times, and is no longer run; the caller tells that */
    TEST_STEADY,
} TestCondition;

typedef struct {
    const Course *course;
    TestCondition condition;
    size_t runs;
    size_t failures; /* a pass on a retry is one too */
    size_t flips;    /* from passing to failing, or back */
    const CoursePoint
        *since; /* the start of the failures or the passes that last, or its last run; else NULL */
} Steadiness;

/* Of a course of statuses, from the observation at `start`, which there is. */
Steadiness steadiness_of(const Course *course, size_t start);

/* "broken", "flaky", "failed_once", "fixed", "ended" or "steady" */
const char *condition_id(TestCondition condition);

#endif
