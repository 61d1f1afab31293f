/* Choosing one subject of several, and saying what there was to choose from. */
#ifndef VIEWS_CHOICES_H
#define VIEWS_CHOICES_H

#include "views/compare/compare.h"

/* For an error: `did you mean "score"?`, or else "there are: a, b". `wanted` may be NULL. */
const char *format_choices(const TextContext *context, const char *wanted, const Strings *choices);

/* Whether a badge or a value is of a comparison: it is told so, or has only A/B reports. */
bool input_is_compared(const ViewInput *input);

/*
 * The comparison, cut down to one subject or to the release of that name. Without a
 * subject it is whole, unless it is of several releases. NULL, with a diagnostic, on failure.
 */
const Comparison *comparison_of_subject(const TextContext *context, const Comparison *whole,
                                        const char *subject, Diagnostics *diagnostics);

/* For a figure that takes the options of a comparison, but need not be one. */
void warn_of_unused_criteria(const ViewInput *input);

#endif
