/* Points in time, always in UTC. Nothing here reads the clock. */
#ifndef BASE_MOMENT_H
#define BASE_MOMENT_H

#include "base/arena.h"

typedef struct {
    int64_t seconds; /* since 1970 */
} Moment;

/* From an RFC 3339 date or time. `text` may be NULL. */
bool moment_parse(const char *text, Moment *moment);

/* Either may be NULL. */
const char *moment_later(const char *left, const char *right);

/* What an output is dated: SOURCE_DATE_EPOCH, or else the date of its data, or else 1970. */
Moment moment_of_output(const char *data_date);

/* `format` is as for strftime. */
const char *moment_format(Arena *arena, Moment moment, const char *format);

#endif
