/* One number of the results, found by its name, to quote in a sentence. */
#ifndef VIEWS_VALUE_VALUE_H
#define VIEWS_VALUE_VALUE_H

#include "views/view.h"

typedef struct {
    const char *name;    /* "score", "ratio", or a metric's id */
    const char *subject; /* these two may be NULL */
    const char *task;
} ValueName;

#define OPTIONS_OF_A_VALUE                                                                         \
    (OPTIONS_FOR_AGGREGATE | OPTIONS_FOR_INTERVALS | OPTIONS_FOR_ATTEMPTS | OPTIONS_FOR_TIMINGS |  \
     OPTIONS_FOR_CRITERIA)

/*
 * As people read it. The subject and the task may be left out where only one has such a value.
 * NULL, with a diagnostic, unless exactly one fits.
 */
const char *value_find(const TextContext *context, const ViewInput *input, const ValueName *wanted);

/* Whether that is a metric of the dataset which has to be chosen before its values are listed. */
bool value_is_other_metric(const Dataset *dataset, const char *name);

#endif
