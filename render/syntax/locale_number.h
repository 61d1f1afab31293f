/*
 * Numbers as spreadsheets write them in any locale: 1,234.5 and 1.234,5 and 1 234,5 and 12 % and
 * -$3 and 1.5 ms. A text is read both ways, because "1,234" needs its neighbours to say which is
 * meant.
 */
#ifndef SYNTAX_LOCALE_NUMBER_H
#define SYNTAX_LOCALE_NUMBER_H

#include "base/measure.h"

typedef enum {
    MARK_UNKNOWN,
    MARK_POINT,
    MARK_COMMA,
} DecimalMark;

typedef struct {
    Measure with_point;
    Measure with_comma;
    const char *unit;      /* "%", a currency sign, a word such as "ms" or "MB/s", or NULL */
    bool is_unit_attached; /* it is a word, with no space before it */
} LocaleNumber;

LocaleNumber locale_number_parse(const char *text);

/* The same, but any word may follow as its unit, which it borrows from the text. */
LocaleNumber locale_number_parse_with_unit(const char *text);

/* Absent if it is so large that sums and axes would overflow. */
Measure locale_number_bounded(double number);

/* "%" or a currency sign. `unit` may be NULL. */
bool locale_number_is_sign(const char *unit);

/* Whether the two readings give different numbers. */
bool locale_number_is_ambiguous(const LocaleNumber *numeral);

/* The mark that it must have been written with, if only one fits. */
DecimalMark locale_number_mark(const LocaleNumber *numeral);

/* `mark` decides only if it is ambiguous. Absent if it is no number. */
Measure locale_number_value(const LocaleNumber *numeral, DecimalMark mark);

#endif
