/*
 * Numbers as spreadsheets write them in any locale: 1,234.5 and 1.234,5 and 1 234,5 and 12 % and
 * -$3. A text is read both ways, because "1,234" needs its neighbours to say which is meant.
 */
#ifndef READERS_NUMERAL_H
#define READERS_NUMERAL_H

#include "model/measure.h"

typedef enum {
    MARK_UNKNOWN,
    MARK_POINT,
    MARK_COMMA,
} DecimalMark;

typedef struct {
    Measure with_point;
    Measure with_comma;
    const char *unit; /* "%", a currency sign or NULL; static */
} Numeral;

Numeral numeral_parse(const char *text);

bool numeral_is_number(const Numeral *numeral);

/* "12.5 ms" or "3MB/s", which are no numerals. */
bool numeral_has_unit(const char *text);

/* Whether the two readings give different numbers. */
bool numeral_is_ambiguous(const Numeral *numeral);

/* The mark that it must have been written with, if only one fits. */
DecimalMark numeral_mark(const Numeral *numeral);

/* `mark` decides only if it is ambiguous. Absent if it is no number. */
Measure numeral_value(const Numeral *numeral, DecimalMark mark);

#endif
