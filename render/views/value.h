/* One number of the results, found by its name, to quote in a sentence. */
#ifndef VIEWS_VALUE_H
#define VIEWS_VALUE_H

#include "views/value_lists.h"

#define TAKES_OF_A_VALUE                                                                           \
    (TAKES_AGGREGATE | TAKES_INTERVALS | TAKES_ATTEMPTS | TAKES_TIMINGS | TAKES_CRITERIA)

/*
 * As people read it. The subject and the task may be left out where only one has such a value.
 * NULL, with a diagnostic, unless exactly one fits.
 */
const char *value_find(const TextContext *context, const ViewInput *input, const ValueName *wanted);

/* Whether that is a metric of the dataset which has to be chosen before its values are listed. */
bool value_is_other_metric(const Dataset *dataset, const char *name);

#endif
