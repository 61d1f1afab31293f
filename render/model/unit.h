/* Units of time and of memory, as people write them. */
#ifndef MODEL_UNIT_H
#define MODEL_UNIT_H

#include "base/measure.h"

#define UNIT_SECONDS "s"
#define UNIT_BYTES "B"

typedef struct {
    const char *symbol;
    const char *base; /* UNIT_SECONDS or UNIT_BYTES */
    double factor;    /* how many of the base it is */
} Unit;

/* In any case, and with or without "/op". NULL for any other text, and for NULL. */
const Unit *unit_named(const char *text);

double unit_to_base(const Unit *unit, double value);

/* How many of `to` one `from` is: 1000 for "GB/s" and "MB/s". Absent if they are not alike. */
Measure unit_ratio(const char *from, const char *to);

/* "$", "€" and the like, which stand in front of their number. `text` may be NULL. */
bool unit_is_currency(const char *text);

#endif
