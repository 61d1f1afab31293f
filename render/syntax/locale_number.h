/*
 * Numbers as spreadsheets write them in any locale: 1,234.5 and 1.234,5 and 1 234,5 and 12 % and
 * -$3. A text is read both ways, because "1,234" needs its neighbours to say which is meant.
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
    const char *unit; /* "%", a currency sign or NULL; static */
} LocaleNumber;

LocaleNumber locale_number_parse(const char *text);

bool locale_number_is_number(const LocaleNumber *numeral);

/* "12.5 ms" or "3MB/s", which are no numerals. */
bool locale_number_has_unit(const char *text);

/* Whether the two readings give different numbers. */
bool locale_number_is_ambiguous(const LocaleNumber *numeral);

/* The mark that it must have been written with, if only one fits. */
DecimalMark locale_number_mark(const LocaleNumber *numeral);

/* `mark` decides only if it is ambiguous. Absent if it is no number. */
Measure locale_number_value(const LocaleNumber *numeral, DecimalMark mark);

#endif
