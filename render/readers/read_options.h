/* What a user can say about how the inputs are to be read. Zeroed, it says nothing. */
#ifndef READERS_READ_OPTIONS_H
#define READERS_READ_OPTIONS_H

#include "model/report.h"

typedef struct {
    const char *tasks; /* if NULL, and there is just one task list among the inputs: that one */
    Part wanted;       /* what the caller is after, where a format could be read as several */
} ReadOptions;

#endif
