/* Dates as people and git write them. */
#ifndef BASE_DATE_TEXT_H
#define BASE_DATE_TEXT_H

#include "base/arena.h"

/* Which comes first in 03/04/2026. */
typedef enum {
    DAY_FIRST,
    MONTH_FIRST,
} DateOrder;

/* As an RFC 3339 date or time. NULL if it is no date, or `text` is NULL. */
const char *date_text_read(Arena *arena, const char *text, DateOrder order);

/* The same, but also NULL if the order matters. */
const char *date_text_read_alone(Arena *arena, const char *text);

#endif
